import { Serial } from '../async/serial.js';

/** A sandbox is promised no less while it is in use, so that a busy process can renew it in time, and no more than E2B allows. */
const GRANT_MS = { least: 10_000, most: 3_600_000 };
/** The engine stops an idle sandbox itself, so the sandbox's own deadline comes a little later. */
const MARGIN_MS = 3_000;

interface IdleClockOptions {
  /** Moves the deadline at which the sandbox stops by itself. It must not reject. */
  keepAlive(ms: number): Promise<void>;
  onIdle(): void;
}

/** Says when a sandbox has been idle for too long, and keeps the sandbox's own deadline in step in case this process dies. */
export class IdleClock {
  private readonly options: IdleClockOptions;
  private readonly serial = new Serial();
  private timer?: NodeJS.Timeout;

  constructor(options: IdleClockOptions) {
    this.options = options;
  }

  restart({ inUse, idleTimeoutMs }: { inUse: boolean; idleTimeoutMs: number }): void {
    clearTimeout(this.timer);
    if (inUse) this.renew(Math.min(Math.max(idleTimeoutMs, GRANT_MS.least), GRANT_MS.most), Number.POSITIVE_INFINITY);
    else this.renew(GRANT_MS.most, idleTimeoutMs);
  }

  stop(): Promise<void> {
    clearTimeout(this.timer);
    return this.serial.drained();
  }

  private renew(grantMs: number, untilIdleMs: number): void {
    const { keepAlive, onIdle } = this.options;
    const isLast = untilIdleMs + MARGIN_MS <= grantMs;
    void this.serial.run(() => keepAlive(isLast ? untilIdleMs + MARGIN_MS : grantMs));
    const intervalMs = grantMs / 3;
    this.timer = isLast
      ? setTimeout(onIdle, untilIdleMs)
      : setTimeout(() => this.renew(grantMs, untilIdleMs - intervalMs), intervalMs);
    this.timer.unref();
  }
}
