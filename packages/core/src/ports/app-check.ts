import type { Trial } from '../protocol/verdict.js';
import type { Rendering, Replay } from './app-browser.js';
import type { Workspace } from './workspace.js';

/** One problem that a check found in an app. */
export interface AppProblem {
  /** A description of the problem, written for the model. */
  message: string;
  /** The path of the source file, relative to the project's root. */
  path?: string;
  /** The line number in the source file. */
  line?: number;
  /**
   * How serious the problem is. An `error` makes the app `broken`. A `warning` is shown to the model once, and is
   * listed in the verdict's warnings if it remains. A `note` is only listed in the verdict's warnings.
   *
   * @defaultValue `'error'`
   */
  severity?: 'error' | 'warning' | 'note';
  /**
   * Whether this warning or note prevents a `working` verdict. While the problem remains, the app is `unverified` at
   * best.
   *
   * @defaultValue `false`
   */
  inconclusive?: boolean;
}

/** A possible data leak: values that one user sent to a backend were returned to someone who is new to the app. */
export interface Exposure {
  /** The request that returned the values, such as `GET /api/notes/:id`. */
  read: string;
  /** The request that sent the values, such as `POST /api/notes`. */
  write: string;
  /** The fields of the `write` request that may control who can see the values, such as `isPublic=true`. */
  flags: string;
  /** Who received the values: a visitor who is not signed in, or a user who has just signed up. */
  to: 'stranger' | 'new user';
  /** The values that were exposed. */
  values: string[];
  /**
   * Whether one of the flow's own visitors, with no more rights than the recipient in `to`, also received the values.
   */
  wasSeenInFlow: boolean;
}

/** What the checks observed on an app's backend while a browser used the app. */
export interface ServerFindings {
  /** The errors that occurred on the server. */
  serverErrors?: AppProblem[];
  /** The possible data leaks. The checks look for leaks after a saved flow has passed. */
  exposures?: Exposure[];
  /** Whether the checks could not sign up a new user, so that they looked for leaks only as a signed-out visitor. */
  lacksNewUser?: boolean;
}

/** The argument of `AppCheck.run()`. All checks in one round receive the same object. */
export interface AppCheckContext {
  /** The project's files, commands and preview. */
  workspace: Workspace;
  /**
   * The sorted paths of the files that the run has written or deleted. The list includes the changes of directly
   * preceding runs that were interrupted or ended `broken`. If `isMidBuild` is `true`, the list has only the latest
   * step's changes.
   */
  changedFiles: readonly string[];
  /** Whether the model is still working. If so, a file may be missing only because the model has not written it yet. */
  isMidBuild: boolean;
  /** The user's prompts that are still in the model's history, oldest first. */
  prompts: readonly string[];
  /** The warnings of the project's previous verdict. */
  lastWarnings: readonly string[];
  /** Returns a file's content from before the changes in `changedFiles`, or `undefined` if the file did not exist. */
  before(path: string): Promise<Uint8Array | undefined>;
  /**
   * Opens the app's pages in the browser and presses their controls. `routes` lists routes to open in addition to the
   * linked pages. Returns `undefined` if there is no browser. The result of the last call decides whether the app is
   * `working`.
   */
  render(routes?: string[]): Promise<(Rendering & ServerFindings) | undefined>;
  /**
   * Performs a flow's steps in the browser. Returns `undefined` if there is no browser. If you pass a `name`, the
   * result is listed in the verdict's `flows`.
   */
  replay(steps: unknown, name?: string): Promise<(Replay & ServerFindings) | undefined>;
  /** The model's tests of the app that failed and have not been followed by a passing test. */
  failedTrials: readonly Trial[];
  /** The project's backend, if it has one. `render()` and each `replay()` then use a copy of the backend's data. */
  backend?: {
    /** The migrations that have been applied to the database but are missing from the project's files. */
    schemaAhead: readonly string[];
    /** Loads the server's code, and returns the problems that prevent it from loading. */
    load(): Promise<(AppProblem & { isUnwritten?: boolean })[]>;
  };
  /** Returns the project type's command that builds the app for production into `folder`. */
  buildCommand(folder: string): string;
  /** A signal that aborts when the check must stop. */
  signal: AbortSignal;
}

/** A check that inspects an app when the model says that it is done. */
export interface AppCheck {
  /** The check's name, which appears in the verdict's evidence and in `check_failed` events. */
  name: string;
  /**
   * Whether to start the check immediately, in parallel with the checks before it. The problems are still reported in
   * the order of the checks.
   *
   * @defaultValue `false`
   */
  eager?: boolean;
  /**
   * Whether to also run the check after each step that changes files, and before a tool opens the app. Use this option
   * only for a fast check.
   *
   * @defaultValue `false`
   */
  everyStep?: boolean;
  /**
   * Returns the problems in the app, or an empty array if there are none. Return `'skipped'` if the check does not
   * apply, to leave the check out of the verdict's evidence. If the method throws, the error goes to `onError` instead
   * of the model, and the app is `unverified`.
   */
  run(context: AppCheckContext): AppProblem[] | 'skipped' | Promise<AppProblem[] | 'skipped'>;
}
