import type { Entry, EventOf, Mode } from './events.js';
import type { ImageInput } from './messages.js';
import type { Selection } from './selection.js';
import type { Usage } from './usage.js';
import type { Verdict } from './verdict.js';

/** A project's record: its id, details and current state. */
export interface Project {
  /** The project's id. */
  id: string;
  /** The name of the project type, such as `web`. The type cannot change after the project is created. */
  type: string;
  /** The project's title. Unless you set a title, it comes from the first prompt, and is `null` before that prompt. */
  title: string | null;
  /** Your own JSON data, set with `projects.create()` or `projects.update()`. */
  metadata: Record<string, unknown>;
  /** The sequence number of the latest entry in the project's log, or 0 if the log is empty. */
  seq: number;
  /** The id of the run that has started and not finished, or `null` if there is none. */
  activeRunId: string | null;
  /**
   * The random key, 32 hex digits, that identifies the project's preview. Anyone who has the key can see the app.
   * `projects.rotatePreviewKey()` replaces the key.
   */
  previewKey: string;
  /** When the project was created, in milliseconds since 1970, by the store's clock. */
  createdAt: number;
  /** When the latest entry was added to the log, in milliseconds since 1970. Initially equal to `createdAt`. */
  updatedAt: number;
  /**
   * When a person last used the project, such as by sending a prompt, editing or publishing, in milliseconds since
   * 1970. Initially equal to `createdAt`.
   */
  usedAt: number;
}

/** The details of a project that you can set. */
export interface ProjectDetails {
  /** The project's title: one line of up to 200 characters. */
  title?: string;
  /**
   * Your own JSON data. It is merged into the project's metadata by key, and `null` removes a key. The merged metadata
   * may be up to 16,000 bytes and 16 levels deep.
   */
  metadata?: Record<string, unknown>;
}

/** Options that filter and sort a list of projects. */
export interface ProjectQuery {
  /**
   * The sort order. `id` sorts by id, and `recent` puts the most recently used projects first.
   *
   * @defaultValue `'id'`
   */
  order?: 'id' | 'recent';
  /** Lists only the projects whose id starts with this prefix. Other projects are not read. */
  prefix?: string;
  /**
   * Lists only the projects whose title contains all of these words, ignoring case and accents. A project without a
   * title is matched by its id.
   */
  search?: string;
  /**
   * The maximum number of projects to return, up to 1,000.
   *
   * @defaultValue `100`
   */
  limit?: number;
}

/** Selects one version of a project's files. */
export interface AtCheckpoint {
  /**
   * The id of the checkpoint to use.
   *
   * @defaultValue The latest checkpoint
   */
  checkpointId?: string;
}

/** A saved version of a project's files, as `checkpoints.list()` returns it. */
export interface Checkpoint extends Omit<EventOf<'checkpoint'>, 'type'> {
  /** The id of the run during which the checkpoint was made, if any. */
  runId?: string;
  /**
   * The prompt of the run that made the checkpoint. If the run built an approved plan, this is the prompt that asked
   * for the plan.
   */
  prompt?: string;
  /**
   * The result of the checks. Set on the last checkpoint of a run that was checked, and on a revert to such a
   * checkpoint.
   */
  verdict?: Verdict;
}

/** A summary of the early part of a project's log. A view can start from the recap and read only the later entries. */
export interface Recap {
  /** The sequence number of the last entry that the recap covers. It is 0 unless the project has more than ten runs. */
  seq: number;
  /** The covered entries that still affect the view outside the conversation, such as the last verdict. */
  entries: Entry[];
  /** The total usage of the runs that the recap covers. */
  usage: Usage;
}

/** The result of a revert. */
export interface Reverted {
  /** The id of the project's latest checkpoint after the revert. */
  checkpointId: string;
  /**
   * The paths of the user's own files, `AGENTS.md` and data files that the revert deletes or changes. Earlier
   * checkpoints still have these files.
   */
  discarded: string[];
  /**
   * The paths of the env files and app data files that differ from the target checkpoint, but that the revert leaves as
   * they are.
   */
  kept: string[];
  /**
   * What happened to the backend's database. Set only if the project has a database. With `data: true` the value is
   * `restored`, unless no migration has been applied since the target checkpoint.
   */
  data?: 'kept' | 'restored';
  /**
   * The migrations that have been applied to the database but are missing from the reverted files. The result of a
   * revert has this field only if the project has a database.
   */
  schemaAhead?: string[];
}

/** What a revert would do, as `checkpoints.previewRevert()` returns it. */
export interface RevertPreview extends Required<Pick<Reverted, 'discarded' | 'kept' | 'schemaAhead'>> {
  /** The differences between the current files and the files that the revert would leave. */
  changes: FileDiff[];
}

/** A change to the text of a picked element, for `files.editText()`. */
export interface TextEdit {
  /** The element that the user picked in the preview. */
  selection: Selection;
  /**
   * The id of the checkpoint at which the element was picked. If the element's file has changed since then, the edit
   * throws `conflict`.
   *
   * @defaultValue The latest checkpoint
   */
  base?: string;
  /** The text to replace: one continuous piece of the element's text, as the page shows it. */
  from: string;
  /** The new text. */
  to: string;
}

/**
 * Selects one of a backend's databases. `preview` is the database that the dev server's app uses, and `live` is the
 * database that the published site uses.
 */
export type DataEnv = 'preview' | 'live';

/** The result of a query on a backend's database. */
export interface Rows {
  /** The column names, in order. A repeated name gets a number, such as `id_2`. */
  columns: string[];
  /**
   * The rows, each keyed by column name. Booleans, JSON and numbers that fit a JavaScript number keep their type. Every
   * other value is a string in PostgreSQL's text format.
   */
  rows: Record<string, unknown>[];
  /** Whether the query has more rows than were returned. */
  truncated: boolean;
}

/** Options for exporting or forking a project. */
export interface CopyOptions extends AtCheckpoint {
  /**
   * Whether to copy secrets too. If `false`, env files keep only their variable names and public values, and
   * git-ignored key files and app data are left out.
   *
   * @defaultValue `false`
   */
  includeEnv?: boolean;
}

/** How one file differs between two versions of a project. */
export interface FileDiff {
  /** The file's path, relative to the project's root. */
  path: string;
  /** Whether the file was added, modified or deleted. */
  change: 'added' | 'modified' | 'deleted';
  /** The change as a unified diff. Absent for a binary file, a file over 1 MB or a change of more than 2,000 lines. */
  patch?: string;
}

/** A prompt and the options for the run that it starts. */
export interface SendRequest {
  /**
   * The project's id: any text of up to 200 characters without control characters, except `.` and `..`. If the id is
   * new, `send()` creates the project.
   */
  projectId: string;
  /** The user's message to the model. It must not be blank, and may have up to 1,000,000 characters. */
  prompt: string;
  /** Up to 8 images that the model sees with the prompt. */
  images?: readonly ImageInput[];
  /** The element in the preview that the prompt is about. */
  selection?: Selection;
  /**
   * Whether the run builds or plans. A `plan` run changes nothing, and ends with a plan for `approvePlan()`. `auto`
   * selects `plan` while a plan is being made or awaits approval, and `build` otherwise.
   *
   * @defaultValue `'build'`
   */
  mode?: Mode | 'auto';
  /**
   * Whether to queue the prompt if a run is in progress, instead of throwing `busy`. The queued run starts when the
   * runs before it have ended.
   *
   * @defaultValue `false`
   */
  queue?: boolean;
  /**
   * The project type of a new project. An existing project keeps its type, and passing a different type throws
   * `invalid_input`.
   *
   * @defaultValue `'web'`
   */
  type?: string;
  /**
   * The id of the model to use for this run. A run with an explicit model does not fail over to the fallback model.
   *
   * @defaultValue The id of `models.default`
   */
  model?: string;
  /**
   * A key of up to 200 characters that makes the request safe to retry. If the project has already received the key,
   * the call returns the original run and starts no new run. Reusing a key with a different prompt throws
   * `invalid_input`.
   */
  idempotencyKey?: string;
}

/** A production build of one checkpoint. A release's content never changes. */
export interface Release {
  /** The release's id. */
  releaseId: string;
  /** The id of the checkpoint that was built. */
  checkpointId: string;
  /** The site's current slug, which may differ from the slug that the release was published under. */
  slug: string;
  /** When the release was published, in milliseconds since 1970. */
  createdAt: number;
  /** Whether the site currently serves this release. */
  isLive: boolean;
  /** Whether the release includes a backend server. */
  hasServer: boolean;
}

/** Options for `releases.publish()`. */
export interface PublishOptions extends AtCheckpoint {
  /**
   * The site's name, which becomes the first label of its host name: up to 63 letters, digits and hyphens.
   *
   * @defaultValue The site's current slug, or a new slug made from the page's title
   */
  slug?: string;
  /**
   * Whether to publish even if a migration deletes a table, a column or rows of the live data.
   *
   * @defaultValue `false`
   */
  allowDataLoss?: boolean;
}

/** The result of a publish or a rollback. */
export interface Published {
  /** The id of the release that is now live. */
  releaseId: string;
  /** The site's slug, which is the first label of its host name. */
  slug: string;
  /** The migrations that have been applied to the live database but are missing from this release. */
  schemaAhead: string[];
  /** Messages about what could not be checked, and about problems that did not prevent the release from going live. */
  warnings: string[];
}

/** A line that a published site's server has printed. */
export interface SiteLogLine {
  /** When the line was printed, in milliseconds since 1970. */
  at: number;
  /** The id of the release whose server printed the line. */
  releaseId: string;
  /** The line's text. Treat it as untrusted, because the site's visitors can influence it. */
  text: string;
}

/** A file's content, as text or bytes. A string is stored as UTF-8. */
export type FileContent = string | Uint8Array;

/**
 * A file that you add to a project: its content, `{ content, mode }` to set its permission bits too, or `{ link }` for
 * a symlink to that target.
 */
export type GivenFile = FileContent | { content: FileContent; mode: number } | { link: string };

/**
 * Options for `projects.create()`. Pass one of `files`, `zip` and `git`, or none of them to start from the project
 * type's template.
 */
export interface CreateProjectOptions extends ProjectDetails {
  /** The new project's id: any text of up to 200 characters without control characters, except `.` and `..`. */
  projectId: string;
  /**
   * The name of the project type.
   *
   * @defaultValue `'mobile'` for an imported Expo app, and otherwise `'web'`
   */
  type?: string;
  /**
   * The project's files, by path. If the files include a `package.json`, they are the whole project. Otherwise they are
   * added on top of the template.
   */
  files?: Record<string, GivenFile>;
  /** The bytes of a zip archive to import. */
  zip?: Uint8Array;
  /**
   * A git repository to import. `ref` is a branch, a tag or a full commit hash. Without `ref`, the repository's default
   * branch is imported.
   */
  git?: {
    /** The repository's address: an https, http, ssh, git or file URL, `user@host:path`, or a local path. */
    url: string;
    /**
     * The branch, tag or full commit hash to import.
     *
     * @defaultValue The repository's default branch
     */
    ref?: string;
  };
  /** The folder of the app to run, if the imported project contains several apps. */
  app?: string;
}

/** A branch of a git repository. */
export interface GitTarget {
  /**
   * The repository's address: an https, http, ssh, git or file URL, `user@host:path`, or a local path. A token in the
   * URL is never stored.
   */
  url: string;
  /**
   * The name of the branch.
   *
   * @defaultValue The branch last used with this URL, or else the repository's default branch
   */
  branch?: string;
}

/** Options for `git.push()`. */
export interface PushOptions extends GitTarget {
  /**
   * The author of the commits.
   *
   * @defaultValue `{ name: 'Buildloop', email: 'buildloop@localhost' }`
   */
  author?: { name: string; email: string };
}

/** The result of `git.push()`. */
export interface Pushed {
  /** The branch that was pushed to. */
  branch: string;
  /** The hash of the branch's latest commit. */
  commit: string;
  /** The number of commits that the push made. */
  commits: number;
  /**
   * The paths of the files that differ from the branch but were not pushed: env files, and files that `.gitignore`
   * matches.
   */
  leftOut: string[];
}

/** Options for `git.pull()`. */
export interface PullOptions extends GitTarget {
  /**
   * Whether to merge even if files conflict, and start a run that resolves the conflicts.
   *
   * @defaultValue `false`
   */
  resolve?: boolean;
}

/** The result of `git.pull()`. */
export interface Pulled {
  /** The branch that was pulled. */
  branch: string;
  /** The hash of the commit that was merged. */
  commit: string;
  /** The id of the project's latest checkpoint. The checkpoint is new only if `changedFiles` is not empty. */
  checkpointId: string;
  /** The paths of the files that the pull changed. */
  changedFiles: string[];
  /** The paths of the conflicting files that the run `runId` is resolving. Empty unless `resolve` was set. */
  conflicts: string[];
  /** The id of the run that resolves the conflicts. Set only if there were conflicts. */
  runId?: string;
}
