import { COMMANDS } from '../protocol/commands.js';
import { BuildloopError } from '../protocol/errors.js';
import type { BuildEvent, Entry, FileVersion } from '../protocol/events.js';
import type {
  AtCheckpoint,
  Checkpoint,
  CopyOptions,
  CreateProjectOptions,
  DataEnv,
  FileDiff,
  GivenFile,
  Project,
  ProjectDetails,
  ProjectQuery,
  Published,
  PublishOptions,
  Pulled,
  PullOptions,
  Pushed,
  PushOptions,
  Recap,
  Release,
  Reverted,
  RevertPreview,
  Rows,
  SendRequest,
  SiteLogLine,
  TextEdit,
} from '../protocol/projects.js';
import type { Verdict } from '../protocol/verdict.js';
import { Cursor, follow } from './follow.js';
import { Http } from './http.js';
import { callOf, methodsOf } from './methods.js';
import type { ClientOptions } from './options.js';
import { socketTransport, sseTransport } from './transports.js';
import { type ProjectWatcher, watch } from './watch.js';

const DEFAULT_SILENCE_MS = 45_000;

export interface HostedProject extends Omit<Project, 'previewKey'> {
  /** Its address behind the preview proxy, if the server has one. */
  previewUrl?: string;
}

/** As on the `Orchestrator`, but for what is noted. */
export interface ClientProjects {
  /** A `git.url` must be one that the server's `allowGit` allows. */
  create(options: CreateProjectOptions): Promise<HostedProject>;
  fork(projectId: string, options: { projectId: string } & CopyOptions): Promise<HostedProject>;
  /** Throws `not_found` if there is none. */
  get(projectId: string): Promise<HostedProject>;
  /** Those that the caller may see. While there is a `next`, pass it as `after` for more. */
  list(query?: ProjectQuery & { after?: string }): Promise<{ projects: HostedProject[]; next?: string }>;
  /** With `metadata`, it also needs the action `projects.setMetadata`, as `create` does. */
  update(projectId: string, details: ProjectDetails): Promise<HostedProject>;
  thumbnail(projectId: string): Promise<string | undefined>;
  /** 100 entries at a time, or up to 1,000. While there is a `next`, pass it as `after` for more. */
  history(
    projectId: string,
    page?: { after?: number; limit?: number; types?: Entry['type'][] },
  ): Promise<{ entries: Entry[]; next?: number }>;
  recap(projectId: string): Promise<Recap>;
  delete(projectId: string): Promise<void>;
  openPreview(projectId: string): Promise<{ url: string }>;
  rotatePreviewKey(projectId: string): Promise<HostedProject>;
  exportZip(projectId: string, options?: CopyOptions): Promise<Uint8Array>;
  check(projectId: string): Promise<Verdict>;
  /** The files to deploy, as a zip. */
  build(projectId: string): Promise<Uint8Array>;
  readonly data: {
    query(projectId: string, sql: string, options?: { env?: DataEnv }): Promise<Rows>;
    export(projectId: string, options?: { env?: DataEnv }): Promise<Uint8Array>;
  };
}

/** As on the `Orchestrator`. */
export interface ClientFiles {
  list(projectId: string, options?: AtCheckpoint): Promise<({ path: string } & FileVersion)[]>;
  read(projectId: string, path: string, options?: AtCheckpoint): Promise<Uint8Array>;
  write(projectId: string, path: string, content: string | Uint8Array): Promise<{ checkpointId: string }>;
  delete(projectId: string, path: string): Promise<{ checkpointId: string }>;
  apply(
    projectId: string,
    changes: Record<string, GivenFile | null>,
    options?: { base?: string },
  ): Promise<{ checkpointId: string }>;
  restore(projectId: string, paths: string[], options: { checkpointId: string }): Promise<{ checkpointId: string }>;
  editText(projectId: string, edit: TextEdit): Promise<{ checkpointId: string; path: string }>;
}

/** As on the `Orchestrator`. A `url` must be one that the server's `allowGit` allows. */
export interface ClientGit {
  push(projectId: string, options: PushOptions): Promise<Pushed>;
  pull(projectId: string, options: PullOptions): Promise<Pulled>;
}

/** As on the `Orchestrator`. */
export interface ClientCheckpoints {
  list(projectId: string): Promise<Checkpoint[]>;
  diff(projectId: string, range: { from: string; to?: string }): Promise<FileDiff[]>;
  revert(projectId: string, checkpointId: string, options?: { data?: boolean }): Promise<Reverted>;
  previewRevert(projectId: string, checkpointId: string): Promise<RevertPreview>;
  revertToWorking(projectId: string): Promise<Reverted>;
}

/** As on the `Orchestrator`. `url` is the site's address, if the handler has a site server. */
export interface ClientReleases {
  /** It goes on if the connection is cut. The entry `release_published` or `publish_failed` then says how it ended. */
  publish(projectId: string, options?: PublishOptions): Promise<Published & { url?: string }>;
  list(projectId: string): Promise<Release[]>;
  rollback(projectId: string, releaseId: string): Promise<Published & { url?: string }>;
  unpublish(projectId: string): Promise<void>;
  logs(projectId: string): Promise<SiteLogLine[]>;
  reportLogs(projectId: string): Promise<void>;
}

/** Talks to a handler from `@buildloop/server`. Each failure is a `BuildloopError`. */
export interface Client {
  /** Starts a run. `seq` is the number of its first entry. During a run it throws `busy`, unless `queue` is set. It makes up an `idempotencyKey` if there is none. */
  send(request: SendRequest): Promise<{ runId: string; seq: number }>;
  /** Gives the model a message at the run's next step. If the run ends first, or there is none, it starts one. */
  steer(
    request: Pick<SendRequest, 'projectId' | 'prompt' | 'images' | 'selection' | 'idempotencyKey'>,
  ): Promise<{ messageId: string }>;
  /** Takes back a steering message or a queued run. Resolves with whether it was still waiting. */
  cancelMessage(message: { projectId: string; messageId: string }): Promise<boolean>;
  /** Starts the next waiting message, after a failed run has paused the queue. Resolves with whether there was one. */
  resumeQueue(projectId: string): Promise<boolean>;
  /** Starts a run that builds a plan. */
  approvePlan(
    request: Pick<SendRequest, 'projectId' | 'model' | 'idempotencyKey'> & { planId: string },
  ): Promise<{ runId: string; seq: number }>;
  /** Allows or denies a call that waits for approval. The model reads the `reason` of a denial. */
  decide(decision: {
    projectId: string;
    approvalId: string;
    decision: 'allow' | 'deny';
    reason?: string;
  }): Promise<void>;
  answer(answer: { projectId: string; questionId: string; answer: string }): Promise<void>;
  /** Resolves with whether there was a run to abort. */
  abort(projectId: string): Promise<boolean>;
  /**
   * A project's entries after `after` (default 0) and all that follows, with nothing repeated, however often the
   * connection is cut. It goes on until you leave it or `signal` aborts, and throws `not_found` if the project is deleted.
   */
  events(projectId: string, options?: { after?: number; signal?: AbortSignal }): AsyncGenerator<BuildEvent>;
  /** A live view of a project, which need not exist yet. Keep the watcher, since each call makes another. */
  watch(projectId: string): ProjectWatcher;
  readonly projects: ClientProjects;
  readonly files: ClientFiles;
  readonly checkpoints: ClientCheckpoints;
  readonly git: ClientGit;
  readonly releases: ClientReleases;
}

/** Makes no request until it is used. It runs in browsers and in Node. */
export function createClient(options: ClientOptions): Client {
  const { transport = 'sse', silenceMs = DEFAULT_SILENCE_MS } = options;
  const refuse = (what: string): BuildloopError =>
    new BuildloopError('invalid_input', `Invalid input to createClient(). ${what}`);
  if (typeof options.url !== 'string') throw refuse('url: must be where the handler is mounted, such as /vibe');
  if (transport !== 'sse' && transport !== 'websocket') throw refuse("transport: must be 'sse' or 'websocket'");
  if (!(silenceMs > 0 && silenceMs < 2 ** 31)) throw refuse('silenceMs: must be a positive number of milliseconds');
  const http = new Http(options);
  const connect = transport === 'sse' ? sseTransport(http) : socketTransport(http, options);

  return {
    ...methodsOf<Client>(http),
    events: (projectId, { after = 0, signal } = {}) =>
      follow(connect, silenceMs, { projectId, cursor: new Cursor(after), signal }),
    watch: (projectId) =>
      watch({
        recap: (signal) => http.json({ ...callOf(COMMANDS['projects.recap'], { projectId }), signal }, false),
        follow: (following) => follow(connect, silenceMs, { ...following, projectId }),
      }),
  };
}
