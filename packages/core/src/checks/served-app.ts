import { pause } from '../async/abort.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import type { PreviewState } from '../ports/workspace.js';
import { ServerFault } from './fetch-text.js';
import { oncePerInspection } from './inspect.js';

/** Vite bundles its dependencies again in about two seconds. */
const PATIENCE_MS = [100, 400, 1_000, 2_000];

export interface ServedApp {
  problems: AppProblem[];
  /** The code that the front page leads to, by the project file that it came from. */
  sources: Map<string, string>;
}

/** Loads what a dev server serves. It throws a `ServerFault` if the server is at fault. */
export type AppLoader = (context: AppCheckContext) => Promise<ServedApp>;

/** Gives a loader that waits out the server's faults, restarts it once if they last, and loads once for each inspection. */
export function sharedLoader(load: AppLoader): AppLoader {
  return oncePerInspection((context) => loadOrRestart(load, context));
}

/** Finds what keeps the app's code from loading. */
export function modulesCheck(load: AppLoader): AppCheck {
  return { name: 'modules', everyStep: true, run: async (context) => (await load(context)).problems };
}

/** For the checks after `modules`, which has already reported any failure to load. */
export function sourcesFrom(load: AppLoader, context: AppCheckContext): Promise<Map<string, string>> {
  return load(context).then(
    ({ sources }) => sources,
    () => new Map(),
  );
}

export function serverProblems(state: PreviewState): AppProblem[] {
  if (state.status !== 'failed') return [];
  return [{ message: `The dev server does not start. ${state.message}\n${state.logTail}` }];
}

export async function restartServer({ workspace }: AppCheckContext): Promise<ServedApp | undefined> {
  const problems = serverProblems(await workspace.preview.restart());
  return problems.length > 0 ? { problems, sources: new Map() } : undefined;
}

async function loadOrRestart(load: AppLoader, context: AppCheckContext): Promise<ServedApp> {
  if (context.isMidBuild) return load(context);
  try {
    return await patiently(load, context);
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    return (await restartServer(context)) ?? patiently(load, context);
  }
}

async function patiently(load: AppLoader, context: AppCheckContext): Promise<ServedApp> {
  for (const ms of PATIENCE_MS) {
    try {
      return await load(context);
    } catch (error) {
      if (!(error instanceof ServerFault)) throw error;
      await pause(ms, context.signal);
    }
  }
  return load(context);
}

/** Words for an import that leads nowhere. `isUnwritten` says that it names a file, which a later step may yet write. */
export function unresolved(specifier: string): { message: string; isUnwritten: boolean } {
  const isUnwritten = /^(?:[./#]|[@~]\/|src\/)/.test(specifier);
  const advice = isUnwritten
    ? 'There is no such file.'
    : 'Install its package with install_packages, or correct the name.';
  return { message: `Cannot import "${specifier}". ${advice}`, isUnwritten };
}
