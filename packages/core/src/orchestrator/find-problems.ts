import { untilAborted, withDeadline } from '../async/abort.js';
import { changedInRun, type LogState } from '../log/state.js';
import type { FailedCheck } from '../loop/loop.js';
import type { AppCheck, AppProblem } from '../ports/app-check.js';
import { clipMiddle } from '../text/clip.js';
import type { RunWorkspace } from './run-workspace.js';

const CHECK_TIMEOUT_MS = 300_000;
const SHOWN = { problems: 10, chars: 1_000 };

export interface Inspection {
  workspace: RunWorkspace;
  state: LogState;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Runs checks in order, if the run has changed the app, and gives the first that finds problems. */
export async function findProblems(
  checks: readonly AppCheck[],
  inspection: Inspection,
): Promise<FailedCheck | undefined> {
  const changedFiles = changedInRun(inspection.state);
  if (changedFiles.every((path) => path.startsWith('.mana/'))) return undefined;
  for (const check of checks) {
    let lines: string[];
    // What a check saw of a sandbox that was lost says nothing of the app.
    do lines = await attempt(check, changedFiles, inspection);
    while (await inspection.workspace.replaceIfLost());
    const more = lines.length > SHOWN.problems ? [`[${lines.length - SHOWN.problems} more]`] : [];
    if (lines.length > 0) return { name: check.name, output: [...lines.slice(0, SHOWN.problems), ...more].join('\n') };
  }
  return undefined;
}

async function attempt(
  check: AppCheck,
  changed: string[],
  { workspace, onError, ...run }: Inspection,
): Promise<string[]> {
  const { signal, release } = withDeadline(run.signal, CHECK_TIMEOUT_MS);
  try {
    const problems = await untilAborted(check.run({ workspace, changedFiles: [...changed], signal }), signal);
    return [...new Set(problems.map(lineOf))];
  } catch (error) {
    run.signal.throwIfAborted();
    onError(error);
    return [];
  } finally {
    release();
  }
}

function lineOf({ message, path, line }: AppProblem): string {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return place + clipMiddle(message, SHOWN.chars);
}
