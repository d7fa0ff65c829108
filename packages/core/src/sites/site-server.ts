import { setTimeout as sleep } from 'node:timers/promises';
import { pause, sharedController, untilAborted, withDeadline } from '../async/abort.js';
import { Wakeup } from '../async/wakeup.js';
import type { Blobs } from '../files/blobs.js';
import { IdleClock } from '../live/idle-clock.js';
import type { PreviewLocation } from '../live/preview-link.js';
import type { Sandbox, SandboxProcess } from '../ports/sandbox.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { FileVersion } from '../protocol/events.js';
import { privateVariablesOf, secretsFrom } from '../secrets/in-build.js';
import { SITE_COMMAND } from '../stacks/release/commands.js';
import { ALIVE_PATH, READY_LINE } from '../stacks/release/layout.js';
import { parseList } from './release-files.js';

const START_TIMEOUT_MS = 60_000;
/** A server that takes this long to say that it is there is in a loop that never ends. */
const HUNG_MS = 15_000;
/** A process's first fetch can hang on a proxy that drops the connection at once. */
const PROBE_MS = { first: 1_000, between: 10 };
/** After this many failures within a minute, each start waits, so that none can spin. */
const BACKOFF = { count: 5, windowMs: 60_000, waitMs: 5_000 };
/** The sandbox stops by itself this long after its engine has died. */
const UNATTENDED_MS = 300_000;

export interface SiteServerOptions {
  blobs: Blobs;
  /** The hash of the release's list of server files. */
  list: string;
  createSandbox(): Promise<Sandbox>;
  /** The project's secrets, and its database. It is asked at each start. */
  needs(): Promise<{ env: Record<string, string>; databaseUrl: string; isLocal: boolean }>;
  /** With secrets masked. */
  onOutput(text: string): void;
  onError(error: unknown): void;
}

interface Running {
  location: PreviewLocation;
  sandbox: Sandbox;
  shell: SandboxProcess;
  /** Once its end has been noted. */
  ended: Promise<void>;
}

/** One release's server, in a sandbox of its own. Whenever it is wanted and is down, it starts. */
export class SiteServer {
  private readonly options: SiteServerOptions;
  private readonly stopping = sharedController();
  private readonly clock: IdleClock;
  private sandbox?: Sandbox;
  private running?: Promise<Running>;
  private reviving?: Promise<void>;
  private failureTimes: number[] = [];

  constructor(options: SiteServerOptions) {
    this.options = options;
    this.clock = new IdleClock({
      keepAlive: async (ms) =>
        this.sandbox
          ?.keepAlive(ms)
          .catch((error) => hasCode(error, 'sandbox_lost') || options.onError(error))
          .then(() => {}),
      onIdle() {},
    });
  }

  /** Throws `site_unavailable` if its code does not start. */
  async ready(): Promise<PreviewLocation> {
    this.running ??= this.start().catch((error: unknown) => {
      this.noteFailure();
      throw error;
    });
    return (await this.running).location;
  }

  /** Ends a server that does not answer, so that the next request starts another. It never rejects. */
  endIfDead(): Promise<void> {
    const look = async (): Promise<void> => {
      const running = await this.running?.catch(() => undefined);
      if (!running || (await this.answers(running.sandbox, HUNG_MS)) || this.stopping.signal.aborted) return;
      // One that has crashed is given a moment to say how.
      const hasEnded = await Promise.race([running.ended.then(() => true), sleep(PROBE_MS.first, false)]);
      if (hasEnded) return;
      this.options.onOutput('\n[The server does not answer, as in a loop that never ends.]\n');
      await running.shell.kill().catch(() => {});
      await running.ended;
    };
    this.reviving ??= look().finally(() => {
      this.reviving = undefined;
    });
    return this.reviving;
  }

  /** For good. It never rejects. */
  async stop(): Promise<void> {
    this.stopping.abort(new BuildloopError('site_unavailable', "The site's server was stopped.", { retryable: true }));
    await this.running?.catch(() => {});
    await this.clock.stop();
    await this.discardSandbox();
  }

  private async start(): Promise<Running> {
    const { signal } = this.stopping;
    signal.throwIfAborted();
    this.failureTimes = this.failureTimes.filter((time) => Date.now() - time < BACKOFF.windowMs);
    if (this.failureTimes.length >= BACKOFF.count) await pause(BACKOFF.waitMs, signal);
    return this.launch().catch(async (error: unknown) => {
      if (!hasCode(error, 'sandbox_lost')) throw error;
      await this.discardSandbox();
      return this.launch();
    });
  }

  private async launch(): Promise<Running> {
    const { blobs, list, needs, onOutput } = this.options;
    const files = parseList<FileVersion>(await blobs.get(list));
    const [needed, prepared] = await Promise.allSettled([needs(), this.sandbox ?? this.prepare(files)]);
    if (prepared.status === 'rejected') throw prepared.reason;
    if (needed.status === 'rejected') throw needed.reason;
    const [{ env, databaseUrl, isLocal }, sandbox] = [needed.value, prepared.value];
    const { password, port: databasePort } = new URL(databaseUrl);
    const secrets = secretsFrom([
      ...Object.entries({ ...env, DATABASE_URL: databaseUrl, DATABASE_PASSWORD: password }),
      ...(await privateVariablesOf(files, blobs)),
    ]);

    const { host, port, url, headers } = await sandbox.previewAddress();
    const listening = new Wakeup();
    let recent = '';
    const output = secrets.stream((text) => {
      onOutput(text.replaceAll(`file://${sandbox.directory}/`, '').replaceAll(`${sandbox.directory}/`, ''));
    });
    const hasListened = listening.next();
    const shell = await sandbox.spawn(SITE_COMMAND, {
      kind: 'server',
      env: { ...env, DATABASE_URL: databaseUrl, HOST: host, PORT: String(port) },
      hostPort: isLocal ? Number(databasePort) : undefined,
      onOutput(text) {
        recent = recent.slice(-READY_LINE.length) + text;
        if (recent.includes(READY_LINE)) listening.notify();
        output.push(text);
      },
    });
    const exited = shell.exited
      .then(
        (code) => `with exit code ${code}`,
        () => 'with its sandbox',
      )
      .then((how) => {
        output.end();
        if (!this.stopping.signal.aborted) onOutput(`\n[The server stopped ${how}.]\n`);
      });
    if (!(await this.comesUp(sandbox, hasListened, exited))) {
      await shell.kill().catch(() => {});
      await exited;
      throw new BuildloopError('site_unavailable', "The site's server does not start. Its log says why.");
    }
    return { location: { url, headers }, sandbox, shell, ended: exited.then(() => this.noteFailure()) };
  }

  private async prepare(files: Map<string, FileVersion>): Promise<Sandbox> {
    const creation = this.options.createSandbox();
    try {
      this.sandbox = await untilAborted(creation, this.stopping.signal);
      this.clock.restart({ inUse: true, idleTimeoutMs: UNATTENDED_MS });
      for await (const batch of this.options.blobs.load(files))
        await this.sandbox.writeFiles(batch.map(({ path, bytes, file }) => ({ path, bytes, mode: file.mode })));
      return this.sandbox;
    } catch (error) {
      if (this.sandbox) await this.discardSandbox();
      else void creation.then((late) => late.destroy()).catch(() => {});
      throw error;
    }
  }

  /** It has said that it listens, so the port is its own, and a request has then reached it. */
  private async comesUp(sandbox: Sandbox, hasListened: Promise<void>, exited: Promise<void>): Promise<boolean> {
    const { signal, release } = withDeadline(this.stopping.signal, START_TIMEOUT_MS);
    let hasExited = false;
    const exit = exited.then(() => {
      hasExited = true;
    });
    try {
      await untilAborted(Promise.race([hasListened, exit]), signal);
      while (!hasExited && !(await this.answers(sandbox, PROBE_MS.first))) await pause(PROBE_MS.between, signal);
      return !hasExited;
    } catch {
      return false;
    } finally {
      release();
    }
  }

  private async answers(sandbox: Sandbox, timeoutMs: number): Promise<boolean> {
    const { signal, release } = withDeadline(this.stopping.signal, timeoutMs);
    try {
      const response = await untilAborted(sandbox.fetchPreview(ALIVE_PATH, { signal }), signal);
      response.body?.cancel().catch(() => {});
      return response.ok;
    } catch {
      return false;
    } finally {
      release();
    }
  }

  private noteFailure(): void {
    this.running = undefined;
    this.failureTimes.push(Date.now());
  }

  private async discardSandbox(): Promise<void> {
    const { sandbox } = this;
    this.sandbox = undefined;
    await sandbox?.destroy().catch((error: unknown) => hasCode(error, 'sandbox_lost') || this.options.onError(error));
  }
}
