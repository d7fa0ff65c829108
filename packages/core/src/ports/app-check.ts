import type { Trial } from '../protocol/verdict.js';
import type { Rendering, Replay } from './app-browser.js';
import type { Workspace } from './workspace.js';

/** One thing that is wrong with an app, in words for the model. */
export interface AppProblem {
  message: string;
  /** The source file, relative to the project. */
  path?: string;
  line?: number;
  /**
   * An `error`, the default, makes the app `broken`. A `warning` goes back to the model once, and then stays among the
   * verdict's warnings. A `note` goes straight there.
   */
  severity?: 'error' | 'warning' | 'note';
  /** For a warning or a note: while it stands, the app is `unverified` at best. */
  inconclusive?: boolean;
}

/** Something that one user sent to a backend, and that a read then gave to someone who is new to the app. */
export interface Exposure {
  /** Such as `GET /api/notes/:id`. */
  read: string;
  /** Such as `POST /api/notes`. */
  write: string;
  /** The fields of that write that may say who is to see it, such as `isPublic=true`. */
  flags: string;
  to: 'stranger' | 'new user';
  values: string[];
  /** Whether one of the flow's own visitors, with no more rights than that, was given them too. */
  wasSeenInFlow: boolean;
}

/** What a backend met while a browser used it. */
export interface ServerFindings {
  serverErrors?: AppProblem[];
  /** Looked for after a saved flow that has passed. */
  exposures?: Exposure[];
  /** Set if nobody new could sign up for that, so that only a stranger was tried. */
  lacksNewUser?: boolean;
}

/** The checks of one inspection all get the same object. */
export interface AppCheckContext {
  workspace: Workspace;
  /**
   * The files that the run has written or deleted, sorted, with those of the runs just before it that were cut off or
   * ended `broken`. In mid-build, those of the latest step.
   */
  changedFiles: readonly string[];
  /** Whether the model is still at work, so that a file may be missing only because it is not written yet. */
  isMidBuild: boolean;
  /** What the user has asked for, oldest first, as far back as the model's history goes. */
  prompts: readonly string[];
  /** The warnings of the project's last verdict. */
  lastWarnings: readonly string[];
  /** A file as it was before those changes, or nothing if there was none. */
  before(path: string): Promise<Uint8Array | undefined>;
  /**
   * Opens the app's pages and presses their controls. `routes` are those to open besides what is linked. Gives nothing if
   * there is no browser. The last rendering decides whether the app is `working`.
   */
  render(routes?: string[]): Promise<(Rendering & ServerFindings) | undefined>;
  /** Takes a flow's steps. Gives nothing if there is no browser. With a `name`, how it went is in the verdict's `flows`. */
  replay(steps: unknown, name?: string): Promise<(Replay & ServerFindings) | undefined>;
  /** The model's uses of the app that failed, and that no later one has made good. */
  failedTrials: readonly Trial[];
  /** Set if the project has a backend. `render` and each `replay` then run on a copy of its data. */
  backend?: {
    /** The migrations that its database has had, and its files lack. */
    schemaAhead: readonly string[];
    /** Gives what keeps the server's code from loading. */
    load(): Promise<(AppProblem & { isUnwritten?: boolean })[]>;
  };
  /** That of the project's type. */
  buildCommand(folder: string): string;
  signal: AbortSignal;
}

/** Looks at an app when the model says that it is done. */
export interface AppCheck {
  name: string;
  /** Start it at once, beside the checks before it. Its problems are still taken in order. */
  eager?: boolean;
  /** Also run it after each step that changes files, and before a tool opens the app. It must be quick. */
  everyStep?: boolean;
  /**
   * Gives no problems if all is well, or `'skipped'` if it does not apply, which keeps it out of the verdict's evidence.
   * If it throws, `onError` gets it, the model does not, and the app is `unverified`.
   */
  run(context: AppCheckContext): AppProblem[] | 'skipped' | Promise<AppProblem[] | 'skipped'>;
}
