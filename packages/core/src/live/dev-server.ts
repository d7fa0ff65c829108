import { stripVTControlCharacters } from 'node:util';
import { childController, pause, untilAborted, withDeadline } from '../async/abort.js';
import { Serial } from '../async/serial.js';
import { Wakeup } from '../async/wakeup.js';
import type { PreviewAddress, Sandbox, SandboxProcess, SpawnOptions } from '../ports/sandbox.js';
import type { PreviewState } from '../ports/workspace.js';
import { hasCode, shownMessageOf } from '../protocol/errors.js';
import { tail } from '../text/clip.js';
import { OutputBuffer } from '../text/output-buffer.js';

const START_TIMEOUT_MS = 60_000;
/** A server that has printed its address is asked often. Any other is asked only once it has stayed up for a while. */
const PROBE_MS = { afterAddress: 10, firstWithout: 3_000, without: 250 };
/** A process's first fetch can hang on a proxy that drops the connection at once. Later probes wait for a slow server. */
const FIRST_PROBE_TIMEOUT_MS = 1_000;
/** A server that is up, and takes longer than this over its front page, is hung. */
const HUNG_AFTER_MS = 15_000;
/** How often a start is tried when another program takes the port each time. */
const MAX_PORT_ATTEMPTS = 3;
/** A server that dies this often within the window is left down, so that it cannot spin. */
const CRASH_LIMIT = { count: 5, windowMs: 60_000 };
/** Enough earlier output to find an address that comes in pieces, colour codes included. */
const OVERLAP_CHARS = 500;
const TAIL = { lines: 40, chars: 6_000 };

const URL_VARIABLE = 'DEV_SERVER_URL';

const newLog = (): OutputBuffer => new OutputBuffer({ head: 0, tail: 100_000 });

interface Launch {
  signal?: AbortSignal;
  adopt?: boolean;
  afterCrash?: boolean;
}

interface DevServerOptions {
  sandbox: Sandbox;
  /** Starts a dev server on `$HOST` and `$PORT`, and fails if it cannot listen there. */
  command(): string;
  /** What else it needs, as of each start. */
  needs(): Pick<SpawnOptions, 'env' | 'hostPort'>;
  /** Takes secrets out of its log. */
  mask(text: string): string;
  onChange(state: PreviewState): void;
  onError(error: unknown): void;
}

/** Supervises one project's dev server. Its methods resolve with the new state, and never reject. */
export class DevServer {
  private readonly options: DevServerOptions;
  private readonly serial = new Serial();
  private readonly stopped = new AbortController();
  private log = newLog();
  private address?: PreviewAddress;
  private server?: SandboxProcess;
  private crashTimes: number[] = [];
  private current: PreviewState = { status: 'stopped' };

  constructor(options: DevServerOptions) {
    this.options = options;
  }

  get state(): PreviewState {
    return this.current;
  }

  /** For commands: where they reach the server, once it has been given an address. */
  get env(): Record<string, string> {
    const { host, port } = this.address ?? {};
    return port ? { [URL_VARIABLE]: `http://${host === '0.0.0.0' ? '127.0.0.1' : host}:${port}` } : {};
  }

  logs(lines: number): string {
    return this.withoutAddress(this.log.lastLines(lines));
  }

  /** For text that clients see, who must not learn the sandbox's own address or its database's. A variable stands in for each. */
  withoutAddress(given: string): string {
    const text = this.options.mask(given);
    if (!this.address) return text;
    const { url, port } = this.address;
    const outer = new URL(url).host.replace(/[.[\]]/g, '\\$&');
    return text.replace(
      new RegExp(`(?:\\w+://)?(?:${outer}|(?:localhost|[\\d.]{7,15}):${port})\\b`, 'g'),
      () => `$${URL_VARIABLE}`,
    );
  }

  /** Starts the server unless it is running, or takes over one that another process left. An abort cancels the start, and leaves the state as it was. */
  start(signal?: AbortSignal): Promise<PreviewState> {
    return this.serial.run(() =>
      this.current.status === 'running' ? this.current : this.launch({ signal, adopt: true }),
    );
  }

  /** An abort cancels it only if the server was down: someone may be looking at one that was up. */
  restart(signal?: AbortSignal): Promise<PreviewState> {
    return this.serial.run(() => this.launch(this.current.status === 'running' ? {} : { signal }));
  }

  /** Restarts a server that is thought to be up, if it does not answer. */
  revive(signal: AbortSignal): Promise<PreviewState> {
    return this.serial.run(async () => {
      const isHung = this.current.status === 'running' && !(await this.answers(signal, HUNG_AFTER_MS));
      return isHung && !signal.aborted ? this.launch({ afterCrash: true }) : this.current;
    });
  }

  /** Whether a server answers at the sandbox's preview address in time. */
  async answers(cancelled: AbortSignal, timeoutMs: number): Promise<boolean> {
    const { signal, release } = withDeadline(cancelled, timeoutMs);
    try {
      const response = await untilAborted(this.options.sandbox.fetchPreview('/', { signal }), signal);
      response.body?.cancel().catch(() => {});
      // A proxy in front of the server gives these until the server is there. Any other status is the app's own.
      return ![502, 503, 504].includes(response.status);
    } catch {
      return false;
    } finally {
      release();
    }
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

  /** Stops supervising for good, and leaves a server that is up to the sandbox. */
  async detach(): Promise<void> {
    this.stopped.abort();
    await this.serial.run(() => this.forgetServer());
  }

  private async launch({ signal, adopt = false, afterCrash }: Launch): Promise<PreviewState> {
    const before = this.current;
    const cancelled = AbortSignal.any([this.stopped.signal, ...(signal ? [signal] : [])]);
    if (cancelled.aborted) return before;
    this.current = { status: 'starting' };
    await this.killServer();
    // Old errors would mislead, except after a crash, when they are the clue.
    if (!afterCrash) this.log = newLog();
    try {
      const { url, headers } = await this.listenOnFreePort(adopt, cancelled);
      return this.set({ status: 'running', url, ...(headers && { headers }) });
    } catch (error) {
      // That is no fault of the project's, and the next sandbox will have a preview.
      if (hasCode(error, 'sandbox_lost')) return this.set({ status: 'stopped' });
      if (!cancelled.aborted) return this.setFailed(shownMessageOf(error, this.options.onError));
      this.current = before;
      return before;
    }
  }

  private async listenOnFreePort(adopt: boolean, cancelled: AbortSignal): Promise<PreviewAddress> {
    const { sandbox } = this.options;
    let address = await sandbox.previewAddress();
    for (let attempt = 1; ; attempt++) {
      try {
        this.address = address;
        await this.listenOn(address, adopt, cancelled);
        return address;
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

  /** Ready means that our process named the port or stayed up, so the listener is ours, and that a request was then answered. */
  private async listenOn({ host, port, url }: PreviewAddress, adopt: boolean, cancelled: AbortSignal): Promise<void> {
    cancelled.throwIfAborted();
    const { sandbox, command, onError } = this.options;
    const { log } = this;
    const address = new RegExp(`https?://[^\\s/]+:${port}\\b`);
    const printed = new Wakeup();
    let isPrinted = false;
    let recent = '';
    const { env, hostPort } = this.options.needs();
    const server = await sandbox.spawn(command(), {
      kind: 'server',
      adopt,
      hostPort,
      env: { ...env, HOST: host, PORT: String(port), PREVIEW_HOST: new URL(url).hostname },
      onOutput(text) {
        log.push(text);
        if (isPrinted) return;
        recent = recent.slice(-OVERLAP_CHARS) + text;
        isPrinted = address.test(stripVTControlCharacters(recent));
        if (isPrinted) printed.notify();
      },
    });
    this.server = server;

    const { controller, release } = childController(cancelled);
    const { signal } = controller;
    const giveUp = (message: string): void => controller.abort(new Error(message));
    const late = `It did not answer within ${START_TIMEOUT_MS / 1000} s. It must listen where its variables HOST and PORT say.`;
    const deadline = setTimeout(giveUp, START_TIMEOUT_MS, late);
    const ended = server.exited.then(
      (code) => `It exited with code ${code}.`,
      (error: unknown) => shownMessageOf(error, onError),
    );
    void ended.then(giveUp);
    try {
      if (!isPrinted) await Promise.race([printed.next(), pause(PROBE_MS.firstWithout, signal)]);
      for (let ms = FIRST_PROBE_TIMEOUT_MS; !(await this.answers(signal, ms)); ms *= 2)
        await pause(isPrinted ? PROBE_MS.afterAddress : PROBE_MS.without, signal);
    } finally {
      clearTimeout(deadline);
      controller.abort();
      release();
    }
    const afterExit = (ending: unknown): Promise<void> =>
      this.serial.run(async () => {
        // `closed` means that another process has taken it over.
        if (this.server === server) await (hasCode(ending, 'closed') ? this.forgetServer() : this.recover(await ended));
      });
    void server.exited.then(afterExit, afterExit);
  }

  private async recover(reason: string): Promise<void> {
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_LIMIT.windowMs), now];
    this.log.push(`\n[The dev server stopped. ${reason}]\n`);
    if (this.crashTimes.length < CRASH_LIMIT.count) {
      await this.launch({ adopt: true, afterCrash: true });
    } else {
      await this.killServer();
      this.setFailed(`It stopped ${CRASH_LIMIT.count} times within a minute. ${reason}`);
    }
  }

  private forgetServer(): void {
    this.server = undefined;
    this.current = { status: 'stopped' };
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
