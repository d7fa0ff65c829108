import { isDeepStrictEqual } from 'node:util';
import { untilAborted } from '../async/abort.js';
import { Wakeup } from '../async/wakeup.js';
import { type AppDatabases, dataOf } from '../data/app-databases.js';
import type { ProjectData } from '../data/project-data.js';
import { Blobs } from '../files/blobs.js';
import type { LiveProjects } from '../live/live-projects.js';
import type { PreviewLocation } from '../live/preview-link.js';
import { emptyTemplate } from '../live/provision.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import type { StoredRelease } from '../log/releases.js';
import { RELEASES } from '../log/views.js';
import type { SandboxProvider } from '../ports/sandbox.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Project } from '../protocol/projects.js';
import { type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { tail } from '../text/clip.js';
import { SiteLog } from './site-log.js';
import { SiteServer } from './site-server.js';

/** How often a server is looked at: whether it is idle or hung, and whether another node has replaced its release. */
const REVIEW_MS = 5_000;
/** Secrets may cost the host a call to its vault. */
const SECRETS_LAST_MS = 60_000;
/** For the requests that are under way when a server is replaced. */
const DRAIN_MS = 30_000;
const LOG_CHARS = 3_000;

export interface SiteServersOptions {
  sandbox: SandboxProvider;
  projectTypes: ProjectTypes;
  lives: LiveProjects;
  databases?: AppDatabases;
  secrets?: SecretSource;
  idleTimeoutMs: number;
  maxSiteServers: number;
  logOf(projectId: string): ProjectLog;
  onError(error: unknown): void;
}

type Owner = Pick<Project, 'id' | 'type'>;

interface Awake {
  projectId: string;
  releaseId: string;
  server: SiteServer;
  log: SiteLog;
  requests: number;
  lastUsed: number;
  /** Is told when its last request has ended. */
  quiet: Wakeup;
  /** The secrets that it was started with. */
  secrets?: { env: Record<string, string>; askedAt: number };
  timer?: NodeJS.Timeout;
}

/** The sites' servers that this process has woken. Each process has its own, so no node depends on another. */
export class SiteServers {
  private readonly options: SiteServersOptions;
  /** By release. */
  private readonly awake = new Map<string, Awake>();
  private readonly retiring = new Map<Awake, Promise<void>>();
  private isClosed = false;

  constructor(options: SiteServersOptions) {
    this.options = options;
  }

  async use<T>(owner: Owner, release: StoredRelease, work: (server: PreviewLocation) => Promise<T>): Promise<T> {
    const awake = this.awake.get(release.releaseId) ?? this.wake(owner, release);
    awake.requests++;
    try {
      return await work(await awake.server.ready()).catch(async (error: unknown) => {
        await awake.server.endIfDead();
        throw error;
      });
    } finally {
      awake.lastUsed = performance.now();
      if (--awake.requests === 0) awake.quiet.notify();
    }
  }

  /** Starts a release's server as a visit would, but on a throwaway database, and stops it. Gives its log if it does not start. */
  async tryOut(owner: Owner, list: string, database: string, signal: AbortSignal): Promise<string | undefined> {
    let printed = '';
    const server = this.create(owner, list, {
      database: async () => database,
      onOutput(text) {
        printed = tail(printed + text, LOG_CHARS);
      },
    });
    try {
      await untilAborted(server.ready(), signal);
      return undefined;
    } catch (error) {
      if (hasCode(error, 'site_unavailable')) return printed.trim();
      throw error;
    } finally {
      await server.stop();
    }
  }

  /** Retires a project's servers whose release is no longer live. It waits only if the site has gone, and never rejects. */
  async review(projectId: string): Promise<void> {
    const servers = this.of(projectId);
    if (servers.length === 0) return;
    try {
      const log = this.options.logOf(projectId);
      const { live } = (await log.project()) ? await readView(log, RELEASES) : {};
      const stale = servers.filter(({ releaseId }) => releaseId !== live?.releaseId);
      const retired = stale.map((awake) => this.retire(awake, { drains: live !== undefined }));
      if (!live) await Promise.all(retired);
    } catch (error) {
      this.options.onError(error);
    }
  }

  /** Resolves with false if all are in use. */
  async stopIdlest(): Promise<boolean> {
    const stopping = this.retireIdlest();
    await stopping;
    return stopping !== undefined;
  }

  /** So that a reader on this node misses nothing that has been printed here. */
  async flushLogs(projectId: string): Promise<void> {
    await Promise.all(this.of(projectId).map(({ log }) => log.flush()));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.awake.values(), ...this.retiring.keys()].map((awake) => this.retire(awake)));
  }

  private of(projectId: string): Awake[] {
    return [...this.awake.values(), ...this.retiring.keys()].filter((awake) => awake.projectId === projectId);
  }

  private wake(owner: Owner, { releaseId, server: list = '' }: StoredRelease): Awake {
    const { logOf, maxSiteServers, onError } = this.options;
    if (this.isClosed) throw new BuildloopError('closed', 'The orchestrator is closed.');
    if (this.awake.size >= maxSiteServers && !this.retireIdlest()) {
      const message = `All ${maxSiteServers} of this process's site servers are busy. Raise maxSiteServers, or add a node.`;
      throw new BuildloopError('site_unavailable', message, { retryable: true });
    }
    const log = new SiteLog(logOf(owner.id), releaseId, onError);
    const server = this.create(owner, list, {
      database: (data) => data.liveName(),
      onOutput: (text) => log.push(text),
      onSecrets(env) {
        awake.secrets = { env, askedAt: performance.now() };
      },
    });
    const idle = { requests: 0, lastUsed: performance.now(), quiet: new Wakeup() };
    const awake: Awake = { projectId: owner.id, releaseId, server, log, ...idle };
    this.awake.set(releaseId, awake);
    this.watch(awake);
    return awake;
  }

  private create(
    { id: projectId, type }: Owner,
    list: string,
    hooks: {
      database(data: ProjectData): Promise<string>;
      onOutput(text: string): void;
      onSecrets?(env: Record<string, string>): void;
    },
  ): SiteServer {
    const { sandbox, projectTypes, databases, secrets, logOf, onError } = this.options;
    const log = logOf(projectId);
    return new SiteServer({
      ...{ list, onError, blobs: new Blobs(log), onOutput: hooks.onOutput },
      createSandbox: () =>
        sandbox.create({
          projectId,
          template: emptyTemplate(projectTypes.named(type)),
          forgottenAt: 'close',
          onProgress() {},
          // A visitor's request takes a user's preview only as a last resort.
          makeRoom: async () => (await this.stopIdlest()) || this.options.lives.makeRoom(projectId),
        }),
      async needs() {
        const data = dataOf(databases, log);
        const { env } = await secretsOf(secrets, projectId);
        hooks.onSecrets?.(env);
        return {
          env,
          databaseUrl: await data.databases.open(await hooks.database(data), { isLive: true }),
          isLocal: data.databases.isLocal,
        };
      },
    });
  }

  private watch(awake: Awake): void {
    const { idleTimeoutMs, onError } = this.options;
    const look = async (): Promise<void> => {
      if (awake.requests === 0 && performance.now() - awake.lastUsed >= idleTimeoutMs) return this.retire(awake);
      if (awake.requests > 0) void awake.server.endIfDead();
      await this.review(awake.projectId);
      if (await this.hasOldSecrets(awake)) await this.retire(awake, { drains: true });
    };
    const next = (): unknown => this.awake.get(awake.releaseId) === awake && this.watch(awake);
    awake.timer = setTimeout(() => look().catch(onError).then(next), Math.min(REVIEW_MS, idleTimeoutMs)).unref();
  }

  private async hasOldSecrets({ projectId, secrets: had }: Awake): Promise<boolean> {
    if (!had || performance.now() - had.askedAt < SECRETS_LAST_MS) return false;
    had.askedAt = performance.now();
    return !isDeepStrictEqual((await secretsOf(this.options.secrets, projectId)).env, had.env);
  }

  /** Gives nothing if all are in use. */
  private retireIdlest(): Promise<void> | undefined {
    const [idlest] = [...this.awake.values()]
      .filter(({ requests }) => requests === 0)
      .sort((a, b) => a.lastUsed - b.lastUsed);
    return idlest && this.retire(idlest);
  }

  /** It takes no more requests from now on. A second call can cut its draining short. */
  private retire(awake: Awake, { drains = false } = {}): Promise<void> {
    if (!drains) awake.quiet.notify();
    if (this.awake.get(awake.releaseId) !== awake) return this.retiring.get(awake) ?? Promise.resolve();
    this.awake.delete(awake.releaseId);
    clearTimeout(awake.timer);
    const stop = async (): Promise<void> => {
      if (drains && awake.requests > 0) {
        const deadline = setTimeout(() => awake.quiet.notify(), DRAIN_MS);
        await awake.quiet.next();
        clearTimeout(deadline);
      }
      await awake.server.stop();
      await awake.log.flush();
    };
    const stopped = stop().finally(() => this.retiring.delete(awake));
    this.retiring.set(awake, stopped);
    return stopped;
  }
}
