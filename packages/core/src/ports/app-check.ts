import type { Workspace } from './workspace.js';

/** One thing that is wrong with an app, in words for the model. */
export interface AppProblem {
  message: string;
  /** The source file, relative to the project. */
  path?: string;
  line?: number;
}

export interface AppCheckContext {
  workspace: Workspace;
  /** The files that this run has changed, sorted. */
  changedFiles: string[];
  signal: AbortSignal;
}

/** Looks at an app when the model says that it is done. */
export interface AppCheck {
  name: string;
  /** Gives no problems if all is well. If it throws, `onError` hears it and the model does not. */
  run(context: AppCheckContext): AppProblem[] | Promise<AppProblem[]>;
}
