import { childController, untilAborted } from '../async/abort.js';
import { Serial } from '../async/serial.js';
import type { PreviewAddress, Sandbox, SandboxProcess } from '../ports/sandbox.js';
import type { PreviewState } from '../ports/workspace.js';
import { messageOf } from '../protocol/errors.js';
import { tail } from '../text/clip.js';
import { OutputBuffer } from '../text/output-buffer.js';
import { watchForAddress } from './watch-for-address.js';

const START_TIMEOUT_MS = 60_000;
const PROBE_INTERVAL_MS = 10;
/** How often a start is tried when another program takes the port each time. */
const MAX_PORT_ATTEMPTS = 3;
/** A server that dies this often within the window is left down, so that it cannot spin. */
const CRASH_LIMIT = { count: 5, windowMs: 60_000 };
const TAIL = { lines: 40, chars: 6_000 };

const newLog = (): OutputBuffer => new OutputBuffer({ head: 0, tail: 100_000 });

export interface PreviewManagerOptions {
  sandbox: Sandbox;
  /** Starts a dev server on `$HOST` and `$PORT`, which prints its address once it listens and fails if it cannot. */
  command: string;
  onChange(state: PreviewState): void;
}

/** Supervises one project's dev server. Its methods resolve with the new state, and never reject. */
export class PreviewManager {
  private readonly options: PreviewManagerOptions;
  private readonly serial = new Serial();
  private readonly stopped = new AbortController();
  private log = newLog();
  private server?: SandboxProcess;
  private crashTimes: number[] = [];
  private current: PreviewState = { status: 'stopped' };

  constructor(options: PreviewManagerOptions) {
    this.options = options;
  }

  get state(): PreviewState {
    return this.current;
  }

  logs(lines: number): string {
    return this.log.lastLines(lines);
  }

  /** Starts the server unless it is running. An abort cancels the start, and leaves the state as it was. */
  start(signal?: AbortSignal): Promise<PreviewState> {
    return this.serial.run(() => (this.current.status === 'running' ? this.current : this.launch({ signal })));
  }

  /** An abort cancels it only if the server was down: someone may be looking at one that was up. */
  restart(signal?: AbortSignal): Promise<PreviewState> {
    return this.serial.run(() => this.launch(this.current.status === 'running' ? {} : { signal }));
  }

  /** Takes the server down for a reason of the caller's, such as a failed install. */
  fail(message: string, output: string): Promise<PreviewState> {
    return this.serial.run(async () => {
      await this.killServer();
      this.log = newLog();
      this.log.push(output);
      return this.setFailed(message);
    });
  }

  /** Stops the server for good, in mid-start too. */
  async stop(): Promise<void> {
    this.stopped.abort();
    await this.serial.run(() => this.killServer());
    this.current = { status: 'stopped' };
  }

  private async launch({ signal, afterCrash }: { signal?: AbortSignal; afterCrash?: boolean }): Promise<PreviewState> {
    const before = this.current;
    const cancelled = AbortSignal.any([this.stopped.signal, ...(signal ? [signal] : [])]);
    if (cancelled.aborted) return before;
    this.current = { status: 'starting' };
    await this.killServer();
    // Old errors would mislead, except after a crash, when they are the clue.
    if (!afterCrash) this.log = newLog();
    try {
      return this.set({ status: 'running', url: await this.listenOnFreePort(cancelled) });
    } catch (error) {
      if (!cancelled.aborted) return this.setFailed(messageOf(error));
      this.current = before;
      return before;
    }
  }

  private async listenOnFreePort(cancelled: AbortSignal): Promise<string> {
    const { sandbox } = this.options;
    let address = await sandbox.previewAddress();
    for (let attempt = 1; ; attempt++) {
      try {
        await this.listenOn(address, cancelled);
        return address.url;
      } catch (error) {
        await this.killServer();
        cancelled.throwIfAborted();
        const next = await sandbox.previewAddress();
        // The address moves only when another program has taken it.
        if (next.port === address.port || attempt === MAX_PORT_ATTEMPTS) throw error;
        address = next;
      }
    }
  }

  /** Ready means that our process named the port, so the listener is ours, and that a request was then answered. */
  private async listenOn({ host, port, url }: PreviewAddress, cancelled: AbortSignal): Promise<void> {
    cancelled.throwIfAborted();
    const { sandbox, command } = this.options;
    const { log } = this;
    const address = watchForAddress(port);
    const server = await sandbox.spawn(command, {
      kind: 'server',
      env: { HOST: host, PORT: String(port), PREVIEW_HOST: new URL(url).hostname },
      onOutput(text) {
        log.push(text);
        address.read(text);
      },
    });
    this.server = server;

    const { controller, release } = childController(cancelled);
    const { signal } = controller;
    const giveUp = (message: string): void => controller.abort(new Error(message));
    const deadline = setTimeout(giveUp, START_TIMEOUT_MS, `It did not answer within ${START_TIMEOUT_MS / 1000} s.`);
    const ended = server.exited.then((code) => `It exited with code ${code}.`, messageOf);
    void ended.then(giveUp);
    try {
      await untilAborted(address.printed, signal);
      while (!(await this.answers(signal))) {
        signal.throwIfAborted();
        await new Promise((resolve) => setTimeout(resolve, PROBE_INTERVAL_MS));
      }
    } finally {
      clearTimeout(deadline);
      release();
    }
    void ended.then((reason) => this.serial.run(() => this.recover(server, reason)));
  }

  private async answers(signal: AbortSignal): Promise<boolean> {
    try {
      const response = await untilAborted(this.options.sandbox.fetchPreview('/', { signal }), signal);
      response.body?.cancel().catch(() => {});
      // A proxy in front of the server gives these until the server is there. Any other status is the app's own.
      return ![502, 503, 504].includes(response.status);
    } catch {
      return false;
    }
  }

  private async recover(server: SandboxProcess, reason: string): Promise<void> {
    if (this.server !== server) return;
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_LIMIT.windowMs), now];
    this.log.push(`\n[The dev server stopped. ${reason}]\n`);
    if (this.crashTimes.length < CRASH_LIMIT.count) {
      await this.launch({ afterCrash: true });
    } else {
      await this.killServer();
      this.setFailed(`It stopped ${CRASH_LIMIT.count} times within a minute. ${reason}`);
    }
  }

  private async killServer(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    // It fails only if the sandbox is gone, and the server with it.
    await server?.kill().catch(() => {});
  }

  private setFailed(message: string): PreviewState {
    return this.set({ status: 'failed', message, logTail: tail(this.logs(TAIL.lines), TAIL.chars).trim() });
  }

  private set(state: PreviewState): PreviewState {
    if (this.stopped.signal.aborted) return this.current;
    this.current = state;
    this.options.onChange(state);
    return state;
  }
}
