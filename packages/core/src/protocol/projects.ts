import type { Entry, EventOf, Mode } from './events.js';
import type { ImageInput } from './messages.js';
import type { Selection } from './selection.js';
import type { Usage } from './usage.js';
import type { Verdict } from './verdict.js';

export interface Project {
  id: string;
  /** The project type, locked at creation. */
  type: string;
  /** From its first prompt, unless it has been given one. */
  title: string | null;
  /** Your own JSON. */
  metadata: Record<string, unknown>;
  /** The number of the latest entry, or 0. */
  seq: number;
  /** The run that has started and not finished. */
  activeRunId: string | null;
  /** 32 random hex digits, drawn at creation and by `rotatePreviewKey()`. It names the project's preview, so whoever has it can see the app. */
  previewKey: string;
  /** In milliseconds since 1970, by the store's clock. */
  createdAt: number;
  /** The time of the latest append, or else of the creation. */
  updatedAt: number;
  /** When a person last did something, such as a prompt, an edit or a publish, or else the time of the creation. */
  usedAt: number;
}

export interface ProjectDetails {
  /** One line, of up to 200 characters. */
  title?: string;
  /** Merged into the project's by key, and `null` removes a key. In all, up to 16 KB of JSON, 16 levels deep. */
  metadata?: Record<string, unknown>;
}

export interface ProjectQuery {
  /** Default `id`. With `recent`, the most recently used come first. */
  order?: 'id' | 'recent';
  /** Only those whose ids begin with it, at no cost for the others. */
  prefix?: string;
  /** Only those whose titles hold each of these words, whatever their case and accents. */
  search?: string;
  /** Default 100, and at most 1,000. */
  limit?: number;
}

export interface AtCheckpoint {
  /** Default: the latest. */
  checkpointId?: string;
}

export interface Checkpoint extends Omit<EventOf<'checkpoint'>, 'type'> {
  /** The run during which it was made. */
  runId?: string;
  /** The prompt of that run. For an approved plan, it is the prompt that asked for the plan. */
  prompt?: string;
  /** Set on the last checkpoint of a run that was checked, and on a revert to one. */
  verdict?: Verdict;
}

/** The start of a log, summed up for a view that begins after it. */
export interface Recap {
  /** The number of the last entry that it covers. It is 0 unless the project has more than ten runs. */
  seq: number;
  /** Those that still show outside the conversation, such as the last verdict. */
  entries: Entry[];
  /** Of all the runs that it covers. */
  usage: Usage;
}

export interface Reverted {
  checkpointId: string;
  /** The user's own files, `AGENTS.md` and data files that the revert deleted or changed. Earlier checkpoints have them. */
  discarded: string[];
  /** The env files and the app's data that differ from that checkpoint's, and were left as they are. */
  kept: string[];
  /** Set if the project has a database. With `data: true` it is `restored`, unless no migration has come since that checkpoint. */
  data?: 'kept' | 'restored';
  /** Set with `data`: the migrations that the database has had, and the files now lack. */
  schemaAhead?: string[];
}

export interface RevertPreview extends Required<Pick<Reverted, 'discarded' | 'kept' | 'schemaAhead'>> {
  /** From the present files to those that the revert would leave. */
  changes: FileDiff[];
}

export interface TextEdit {
  selection: Selection;
  /** The checkpoint at which it was picked. If its file has changed since, the edit throws `conflict`. */
  base?: string;
  /** One run of the element's text, as the page shows it. */
  from: string;
  to: string;
}

/** `preview` is the database of the dev server's app, and `live` that of the published one. */
export type DataEnv = 'preview' | 'live';

export interface Rows {
  /** One that repeats a name gets a number, as `id_2`. */
  columns: string[];
  /** Booleans, JSON and numbers that fit are themselves. Any other value is the text that PostgreSQL gives for it. */
  rows: Record<string, unknown>[];
  /** Whether the query has more rows than these. */
  truncated: boolean;
}

export interface CopyOptions extends AtCheckpoint {
  /** Copy keys too. By default env files keep only their names and public values, and ignored key files and app data stay behind. */
  includeEnv?: boolean;
}

export interface FileDiff {
  path: string;
  change: 'added' | 'modified' | 'deleted';
  /** A unified diff. Absent for a file that is not text or is over 1 MB, and for a change of over 2,000 lines. */
  patch?: string;
}

export interface SendRequest {
  /** Any text of up to 200 characters, but for `.` and `..`. A new id creates a project. */
  projectId: string;
  prompt: string;
  /** Up to 8, which the model sees with the prompt. */
  images?: readonly ImageInput[];
  /** The element of the preview that the prompt is about. */
  selection?: Selection;
  /**
   * Default `build`. A run in `plan` mode changes nothing, and ends with a plan for `approvePlan()`. `auto` plans while a
   * plan is being made or waits, and otherwise builds.
   */
  mode?: Mode | 'auto';
  /** During a run, wait and become the next one, in place of throwing `busy`. */
  queue?: boolean;
  /** The project type, locked at creation. Default `web`. */
  type?: string;
  /** The id of the model to use in place of the default. It never fails over. */
  model?: string;
  /** Up to 200 characters. Sending a key again to the same project gives the run that it started, and starts none. */
  idempotencyKey?: string;
}

/** A production build of one checkpoint. It never changes. */
export interface Release {
  releaseId: string;
  checkpointId: string;
  /** The site's, as it is now. */
  slug: string;
  /** In milliseconds since 1970. */
  createdAt: number;
  /** Whether the site serves it. */
  isLive: boolean;
  hasServer: boolean;
}

export interface PublishOptions extends AtCheckpoint {
  /** The first label of the site's host name. Default: the one that it has, or else one made from the page's title. */
  slug?: string;
  /** Go ahead even if a migration drops a table, a column or rows of the live data. */
  allowDataLoss?: boolean;
}

/** What a site serves, after a publish or a rollback. */
export interface Published {
  releaseId: string;
  slug: string;
  /** The migrations that the live database has had, and this release lacks. */
  schemaAhead: string[];
  /** What could not be checked, and what looks wrong but did not stop it. */
  warnings: string[];
}

/** A line that a published server has printed. It is untrusted text, which visitors can shape. */
export interface SiteLogLine {
  /** In milliseconds since 1970. */
  at: number;
  releaseId: string;
  text: string;
}

/** A string is stored as UTF-8. */
export type FileContent = string | Uint8Array;

/** A file's content, alone or with its permission bits, or a symlink's target. */
export type GivenFile = FileContent | { content: FileContent; mode: number } | { link: string };

/** Give one of `files`, `zip` and `git`, or none to begin with the template. */
export interface CreateProjectOptions extends ProjectDetails {
  projectId: string;
  /** Default: `mobile` for an imported Expo app, and otherwise `web`. */
  type?: string;
  /** By path. With a `package.json` they are the whole project, and otherwise they go on top of the template. */
  files?: Record<string, GivenFile>;
  zip?: Uint8Array;
  /** `ref` is a branch, a tag or a full commit hash. Default: the repository's default branch. */
  git?: { url: string; ref?: string };
  /** The folder of the app to run, if the project has several. */
  app?: string;
}

export interface GitTarget {
  /** An https, http, ssh, git or file URL, `user@host:path`, or a local path. A token in it is never stored. */
  url: string;
  /** Default: the one that was last used with this URL, or else the repository's default. */
  branch?: string;
}

export interface PushOptions extends GitTarget {
  /** Of the commits. Default: Buildloop. */
  author?: { name: string; email: string };
}

export interface Pushed {
  branch: string;
  /** The branch's latest. */
  commit: string;
  /** How many were made. */
  commits: number;
  /** The project's files that differ from the branch's and were not pushed: env files, and those that `.gitignore` names. */
  leftOut: string[];
}

export interface PullOptions extends GitTarget {
  /** On a conflict, merge all the same, and start a run that resolves it. */
  resolve?: boolean;
}

export interface Pulled {
  branch: string;
  commit: string;
  /** The project's latest, which is new only if there are `changedFiles`. */
  checkpointId: string;
  changedFiles: string[];
  /** With `resolve`: the paths that the run `runId` is resolving. */
  conflicts: string[];
  runId?: string;
}
