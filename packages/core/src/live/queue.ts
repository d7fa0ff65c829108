import { Serial } from '../async/serial.js';
import { Wakeup } from '../async/wakeup.js';

/** One long turn in the queue. It ends when its holder has let go and its tasks are done. */
interface Hold {
  isKept: boolean;
  tasks: number;
  lanes: Serial;
  started: Promise<void>;
  ended: Wakeup;
}

/** Runs a project's work one task at a time, in the order asked. */
export class ProjectQueue {
  private readonly turns = new Serial();
  private readonly slowdown = new Wakeup();
  private isSlow = false;
  private held?: Hold;

  run<T>(task: () => Promise<T>): Promise<T> {
    return this.turns.run(() =>
      task().finally(() => {
        this.isSlow = false;
      }),
    );
  }

  /** Says that the task in progress may take minutes. */
  markSlow(): void {
    this.isSlow = true;
    this.slowdown.notify();
  }

  /** Waits for queued work, unless a slow task is or gets in its way. The work is done either way. */
  async unlessSlow(work: Promise<unknown>): Promise<void> {
    await Promise.race([work, this.isSlow || this.slowdown.next()]);
  }

  /** Takes a turn that lasts until `release`. Gives false if it is held already. */
  hold(): boolean {
    if (this.held?.isKept) return false;
    const ended = new Wakeup();
    const over = ended.next();
    const take = (start: () => void): Promise<void> =>
      this.run(async () => {
        this.markSlow();
        start();
        await over;
      });
    this.held ??= { isKept: true, tasks: 0, lanes: new Serial(), started: new Promise(take), ended };
    this.held.isKept = true;
    return true;
  }

  release(): void {
    if (this.held) this.held.isKept = false;
    this.endIfDone();
  }

  /** Runs what the holder itself asks for, which must not wait for the hold to end. With no hold, it is like `run`. */
  runInHold<T>(lane: string, task: () => Promise<T>): Promise<T> {
    const { held } = this;
    if (!held) return this.run(task);
    held.tasks++;
    return held.lanes
      .run(() => held.started.then(task), lane)
      .finally(() => {
        held.tasks--;
        this.endIfDone();
      });
  }

  private endIfDone(): void {
    if (!this.held || this.held.isKept || this.held.tasks > 0) return;
    this.held.ended.notify();
    this.held = undefined;
  }
}
