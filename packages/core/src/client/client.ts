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

/** A project as the server returns it to a client. It has a `previewUrl` instead of the `previewKey`. */
export interface HostedProject extends Omit<Project, 'previewKey'> {
  /** The project's address behind the preview proxy. Set only if the server has a preview proxy. */
  previewUrl?: string;
}

/** The methods of `client.projects`, which work with whole projects. */
interface ClientProjects {
  /**
   * Creates a project without a prompt, and returns the project. The project starts from its type's template, or is
   * imported from `files`, a `zip` or a `git` repository. Throws `already_exists` if the id is taken, and `git_failed`
   * if the repository cannot be used. Throws `unsupported_project` if an import has no app to run, or has several apps
   * and `app` is not set.
   *
   * @remarks
   * The server's `allowGit` option must allow a `git.url`. Passing `metadata` also requires the action
   * `projects.setMetadata` to be authorized.
   */
  create(options: CreateProjectOptions): Promise<HostedProject>;
  /**
   * Copies a project's files and the model's history into a new project, as of the latest checkpoint or `checkpointId`,
   * and returns the new project. Secrets in the project's files are left out unless `includeEnv` is set, and the title
   * and metadata are never copied. The two projects share stored file content instead of duplicating it. Throws
   * `already_exists` if the new id is taken, and `not_found` if the source project or the checkpoint does not exist.
   */
  fork(projectId: string, options: { projectId: string } & CopyOptions): Promise<HostedProject>;
  /** Returns the project. Throws `not_found` if the project does not exist. */
  get(projectId: string): Promise<HostedProject>;
  /**
   * Returns a page of the projects that the user may see. If the result has `next`, pass it as `after` to get the next
   * page.
   */
  list(query?: ProjectQuery & { after?: string }): Promise<{ projects: HostedProject[]; next?: string }>;
  /**
   * Sets a project's title or changes its metadata, and returns the updated project. Passing `metadata` also requires
   * the action `projects.setMetadata` to be authorized.
   */
  update(projectId: string, details: ProjectDetails): Promise<HostedProject>;
  /**
   * Returns a screenshot of the app's first page as a `data:` URL, or `undefined` if the latest check took no
   * screenshot.
   */
  thumbnail(projectId: string): Promise<string | undefined>;
  /**
   * Returns a page of the entries in the project's log: 100 by default, and up to 1,000 with `limit`. If the result has
   * `next`, pass it as `after` to get the next page.
   */
  history(
    projectId: string,
    page?: { after?: number; limit?: number; types?: Entry['type'][] },
  ): Promise<{ entries: Entry[]; next?: number }>;
  /**
   * Returns a summary of the project's log before its latest ten runs. A client's watcher starts from this summary, so
   * that it does not have to read the whole log of a long project.
   */
  recap(projectId: string): Promise<Recap>;
  /**
   * Deletes a project with its sandbox, published site, databases and log, and all file content that no fork shares.
   * Throws `not_found` if the project does not exist. Throws `busy` during a run, or while a gate has not yet charged
   * for one of the project's model calls.
   */
  delete(projectId: string): Promise<void>;
  /**
   * Starts the project's preview if it is not running, and returns the preview's URL. Throws `preview_failed` if the
   * dev server cannot start, and `busy` while a run is starting the preview.
   */
  openPreview(projectId: string): Promise<{ url: string }>;
  /**
   * Gives the project a new address behind the preview proxy, and returns the updated project. The old address stops
   * working.
   */
  rotatePreviewKey(projectId: string): Promise<HostedProject>;
  /**
   * Returns the project's source as a zip, with file modes and symlinks, and adds a README if the project has none.
   * Secrets in the project's files are left out unless `includeEnv` is set. Pass `checkpointId` to export an earlier
   * checkpoint. Throws `not_found` if the project or the checkpoint does not exist.
   */
  exportZip(projectId: string, options?: CopyOptions): Promise<Uint8Array>;
  /**
   * Runs the checks on the latest checkpoint without calling a model, for example after the user's own edit. Records
   * the verdict and returns it. The gates are called with the action `build`, and a gate's denial is thrown. Throws
   * `busy` during a run, and `invalid_input` if checks are turned off.
   */
  check(projectId: string): Promise<Verdict>;
  /**
   * Builds the latest checkpoint for production, and returns a zip of the files to deploy. Throws `build_failed` if the
   * build fails, and `busy` during a run.
   */
  build(projectId: string): Promise<Uint8Array>;
  /** Methods that query and export the database of a project's backend. */
  readonly data: {
    /**
     * Runs one `SELECT` statement on a backend's database, and returns up to 1,000 rows. The `env` option selects the
     * `preview` database (the default) or the `live` database. Throws `query_failed` if the statement is not a `SELECT`
     * or the database rejects it, and `not_found` if the project has no such database.
     */
    query(projectId: string, sql: string, options?: { env?: DataEnv }): Promise<Rows>;
    /**
     * Returns the schema and all rows of a backend's database, as SQL that `psql` can load into an empty database. The
     * export includes password hashes. The `env` option selects the `preview` database (the default) or the `live`
     * database. Throws `not_found` if the project has no such database.
     */
    export(projectId: string, options?: { env?: DataEnv }): Promise<Uint8Array>;
  };
}

/** The methods of `client.files`, which read and change a project's files. All of them work during a run. */
interface ClientFiles {
  /**
   * Returns `{ path, hash, size, mode, link? }` for each of the project's files, sorted by path. Pass `checkpointId` to
   * list the files of an earlier checkpoint. Throws `not_found` if the project or the checkpoint does not exist.
   */
  list(projectId: string, options?: AtCheckpoint): Promise<({ path: string } & FileVersion)[]>;
  /**
   * Returns the bytes of a project's file. Pass `checkpointId` to read the file as it was at an earlier checkpoint.
   * Throws `not_found` if the project, the checkpoint or the file does not exist.
   */
  read(projectId: string, path: string, options?: AtCheckpoint): Promise<Uint8Array>;
  /**
   * Saves a file as the user's own edit, updates the preview and returns the id of the resulting checkpoint. If `path`
   * is a symlink, the link's target is written. The model is told about the edit, and must read the file before it can
   * overwrite the file. Throws `too_large` if the file is over a size limit, and `outside_project` if the path leaves
   * the project.
   */
  write(projectId: string, path: string, content: string | Uint8Array): Promise<{ checkpointId: string }>;
  /**
   * Deletes a file, or a folder with all of its stored files, as the user's own edit. Updates the preview and returns
   * the id of the new checkpoint. Throws `not_found` if nothing is stored at `path`.
   */
  delete(projectId: string, path: string): Promise<{ checkpointId: string }>;
  /**
   * Writes and deletes many files as one checkpoint, and returns the checkpoint's id. `changes` maps each path to its
   * new content, or to `null` to delete that file or folder. Pass the id of the checkpoint that your changes are based
   * on as `base` to detect concurrent edits. If one of the files has changed since `base`, the method changes nothing
   * and throws `conflict` with the `paths`.
   */
  apply(
    projectId: string,
    changes: Record<string, GivenFile | null>,
    options?: { base?: string },
  ): Promise<{ checkpointId: string }>;
  /**
   * Restores the given files to their content at an earlier checkpoint, for example to undo a deletion or an upload. A
   * listed file that did not exist at that checkpoint is deleted. Returns the id of the resulting checkpoint. Throws
   * `not_found` if the earlier checkpoint does not exist.
   */
  restore(projectId: string, paths: string[], options: { checkpointId: string }): Promise<{ checkpointId: string }>;
  /**
   * Changes the text of an element that the user picked in the preview, without calling a model. The change is saved as
   * the user's own edit, and the method returns the checkpoint's id and the edited file's path. Throws `not_editable`
   * unless `from` appears literally in the element's JSX or in a prop that the element displays. Throws `conflict` if
   * the file has changed since `base`.
   */
  editText(projectId: string, edit: TextEdit): Promise<{ checkpointId: string; path: string }>;
}

/**
 * The methods of `client.git`, which sync a project with a git repository. The server's `allowGit` option must allow
 * each `url`.
 */
interface ClientGit {
  /**
   * Makes a commit for each run or edit since the last sync, and pushes the commits to a branch. Returns
   * `{ branch, commit, commits, leftOut }`. The method never force-pushes, and throws `conflict` if the branch has new
   * commits that the project has not pulled. Throws `busy` during a run, and `git_failed` if the repository cannot be
   * used.
   */
  push(projectId: string, options: PushOptions): Promise<Pushed>;
  /**
   * Merges a branch into the project as one checkpoint, and returns
   * `{ branch, commit, checkpointId, changedFiles, conflicts, runId? }`. If files conflict, the method changes nothing
   * and throws `conflict` with the `paths`. With `resolve: true`, the method instead merges and starts a run that
   * resolves the conflicts. Throws `busy` during a run, and `git_failed` if the repository cannot be used.
   */
  pull(projectId: string, options: PullOptions): Promise<Pulled>;
}

/** The methods of `client.checkpoints`, which work with the saved versions of a project's files. */
interface ClientCheckpoints {
  /**
   * Returns the project's checkpoints, oldest first. Each checkpoint has its `checkpointId`, `seq`, `changes` and
   * `reason` (`created`, `step`, `edit`, `revert` or `install`), and may have `runId`, `prompt`, `skipped` and
   * `verdict`. Throws `not_found` if the project does not exist.
   */
  list(projectId: string): Promise<Checkpoint[]>;
  /**
   * Compares checkpoint `from` with checkpoint `to` (the latest by default), and returns `{ path, change, patch? }` for
   * each file that differs. There is no `patch` for a binary file, a file over 1 MB or a change of more than 2,000
   * lines. Throws `not_found` if either checkpoint does not exist.
   */
  diff(projectId: string, range: { from: string; to?: string }): Promise<FileDiff[]>;
  /**
   * Restores a checkpoint's files as a new checkpoint, so the revert can be undone, and tells the model. Env files and
   * the data that the running app has saved stay as they are, but `data: true` restores a backend's database too.
   * Returns `{ checkpointId, discarded, kept }`. Throws `busy` during a run, and `not_found` if the checkpoint does not
   * exist.
   *
   * @remarks
   * With `data: true`, the database goes back to the last state that it had with that checkpoint's schema. Env files
   * and the app's data files are kept even then. Throws `not_found` if the backup of that state is no longer kept.
   */
  revert(projectId: string, checkpointId: string, options?: { data?: boolean }): Promise<Reverted>;
  /**
   * Returns what `checkpoints.revert()` would do now, without reverting: the `changes` as diffs, with `discarded`,
   * `kept` and `schemaAhead`. Throws `not_found` if the checkpoint does not exist.
   */
  previewRevert(projectId: string, checkpointId: string): Promise<RevertPreview>;
  /**
   * Reverts to the latest checkpoint whose verdict is `working`, and returns the same result as `checkpoints.revert()`.
   * Throws `not_found` if no checkpoint has that verdict, and `busy` during a run.
   */
  revertToWorking(projectId: string): Promise<Reverted>;
}

/** The methods of `client.releases`, which publish a project and manage its site. */
interface ClientReleases {
  /**
   * Builds a checkpoint and makes it the live release. The result includes the site's `url` if the handler has a site
   * server. Throws `publish_failed` if the build or a check fails, `data_loss` if a migration would delete live data,
   * and `already_exists` if the slug is taken. Without `checkpointId`, throws `busy` during a run.
   *
   * @remarks
   * The publish continues if the connection is lost. A `release_published` or `publish_failed` entry then reports the
   * outcome.
   */
  publish(projectId: string, options?: PublishOptions): Promise<Published & { url?: string }>;
  /**
   * Returns the project's latest 20 releases, oldest first, each as
   * `{ releaseId, checkpointId, slug, createdAt, isLive, hasServer }`. The content of older releases is deleted.
   */
  list(projectId: string): Promise<Release[]>;
  /**
   * Makes a release from `releases.list()` live again without a build, even after `releases.unpublish()`. The live data
   * stays as it is. Returns the same result as `releases.publish()`. Throws `not_found` if the release is not in the
   * list, and the gate's error if a gate denies the request.
   */
  rollback(projectId: string, releaseId: string): Promise<Published & { url?: string }>;
  /**
   * Takes the site offline. A publish that is in progress fails with `conflict` instead of going live. The project
   * keeps its slug, its releases and its live data.
   */
  unpublish(projectId: string): Promise<void>;
  /**
   * Returns the last 1,000 lines that the site's server has printed on any node, oldest first. Each line is
   * `{ at, releaseId, text }`, with secrets masked.
   */
  logs(projectId: string): Promise<SiteLogLine[]>;
  /**
   * Sends the end of the site's log to the model with the next prompt, quoted as untrusted text. Use this method for a
   * "Fix this" button.
   */
  reportLogs(projectId: string): Promise<void>;
}

/** A client for a handler from `@buildloop/server`. Every method reports a failure as a `BuildloopError`. */
export interface Client {
  /**
   * Starts a run from a prompt. Returns the run's id and `seq`, the sequence number of the run's first entry. Throws
   * `busy` if a run is in progress, unless `queue` is set. If you pass no `idempotencyKey`, the client generates one.
   */
  send(request: SendRequest): Promise<{ runId: string; seq: number }>;
  /**
   * Sends a message to the run in progress, and returns the message's id. The model receives the message at the run's
   * next step. If there is no run, or the run ends first, the message starts a new run.
   */
  steer(
    request: Pick<SendRequest, 'projectId' | 'prompt' | 'images' | 'selection' | 'idempotencyKey'>,
  ): Promise<{ messageId: string }>;
  /**
   * Cancels a steering message or a queued run. Returns `true` if the message was still waiting, and `false` otherwise.
   */
  cancelMessage(message: { projectId: string; messageId: string }): Promise<boolean>;
  /**
   * Starts the next waiting message after a failed or blocked run has paused the project's queue. Returns `true` if a
   * run was started, and `false` if no message was waiting or a run is already in progress.
   */
  resumeQueue(projectId: string): Promise<boolean>;
  /**
   * Starts a run that builds a plan. Returns the run's id and the sequence number of the run's first entry. Throws
   * `not_found` if the project has no such plan, and `plan_closed` if another run or a newer plan has replaced the
   * plan.
   */
  approvePlan(
    request: Pick<SendRequest, 'projectId' | 'model' | 'idempotencyKey'> & { planId: string },
  ): Promise<{ runId: string; seq: number }>;
  /**
   * Allows or denies a tool call that is waiting for approval. If the call is denied, the model reads the `reason`.
   * Throws `not_found` if the latest run has no such approval, and `approval_closed` if the approval is no longer open.
   */
  decide(decision: {
    projectId: string;
    approvalId: string;
    decision: 'allow' | 'deny';
    reason?: string;
  }): Promise<void>;
  /**
   * Answers a `question` event, so that the run can continue. Throws `not_found` if the latest run has no such
   * question. Throws `question_closed` if the question is already answered, has timed out or belongs to a run that has
   * ended.
   */
  answer(answer: { projectId: string; questionId: string; answer: string }): Promise<void>;
  /**
   * Ends the project's run with the status `aborted`, and drops the waiting messages. Returns `true` if there was a run
   * to abort, and `false` otherwise. The run may still be stopping when this method returns.
   */
  abort(projectId: string): Promise<boolean>;
  /**
   * Streams a project's stored entries whose `seq` is greater than `after` (all entries by default), followed by each
   * new event. If the connection is lost, the client reconnects and repeats no event. The stream ends when you stop
   * iterating or `signal` aborts, and throws `not_found` if the project is deleted.
   */
  events(projectId: string, options?: { after?: number; signal?: AbortSignal }): AsyncGenerator<BuildEvent>;
  /**
   * Returns a watcher that keeps a live view of a project. The project does not have to exist yet. Each call creates a
   * new watcher, so keep the watcher and reuse it.
   */
  watch(projectId: string): ProjectWatcher;
  /** Methods that create, import, fork, list, preview, check, export, build and delete projects. */
  readonly projects: ClientProjects;
  /** Methods that list, read, write and delete a project's files. */
  readonly files: ClientFiles;
  /** Methods that list and compare a project's checkpoints, and revert to a checkpoint. */
  readonly checkpoints: ClientCheckpoints;
  /** Methods that push a project to a git repository and pull changes from a repository. */
  readonly git: ClientGit;
  /** Methods that publish a project, roll its site back and read the site's logs. */
  readonly releases: ClientReleases;
}

/**
 * Creates a client for a handler from `@buildloop/server`. The client works in browsers and in Node, and makes no
 * request until you use it.
 *
 * @example
 * ```ts
 * import { createClient } from '@buildloop/core/client';
 *
 * const client = createClient({ url: 'https://example.com/vibe' });
 * const { seq } = await client.send({ projectId: 'habits', prompt: 'A habit tracker' });
 * for await (const event of client.events('habits', { after: seq })) {
 *   if (event.type === 'run_finished') break;
 * }
 * ```
 */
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
