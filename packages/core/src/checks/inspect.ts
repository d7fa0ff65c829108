import { childController, untilAborted } from '../async/abort.js';
import type { Rendering, Replay } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem, ServerFindings } from '../ports/app-check.js';
import { hasCode } from '../protocol/errors.js';

export const UNFINISHED = 'could not be finished';

export type Finding = AppProblem & { check: string };

export const DATABASE_DOWN: Finding = {
  check: 'database',
  message:
    "The app's database is temporarily unavailable, so the app was not tested. This is not a problem with the app.",
  severity: 'note',
  inconclusive: true,
};

export interface Inspection {
  /** The warnings of each check, and then the errors of the first that found any. */
  findings: Finding[];
  /** The checks that ran to their end. */
  finished: string[];
  /** The checks that threw, or ran out of time. */
  unfinished: string[];
  rendering?: Rendering;
  /** By name, the saved flows that were seen to pass or to fail. */
  flows: Map<string, 'passed' | 'failed'>;
  openedByFlows: Set<string>;
}

interface InspectOptions extends Omit<AppCheckContext, 'render' | 'replay'> {
  browser?: {
    render(routes: string[] | undefined, signal: AbortSignal): Promise<Rendering & ServerFindings>;
    replay(steps: unknown, signal: AbortSignal, isSaved: boolean): Promise<Replay & ServerFindings>;
  };
  /** For all the checks together. */
  timeoutMs: number;
  onError(error: unknown): void;
}

export function inspectionOf(findings: Finding[]): Inspection {
  return {
    findings,
    finished: [...new Set(findings.map(({ check }) => check))],
    unfinished: [],
    flows: new Map(),
    openedByFlows: new Set(),
  };
}

/** A flow that ran out of time may work for its user. So may one that lacked a blocked origin, unless it has done without before. */
export function isConclusive({ status, blocked }: Replay, lastWarnings: readonly string[]): boolean {
  const wasSaid = (words: string): boolean => lastWarnings.some((warning) => warning.includes(words));
  const hasDoneWithout = blocked.length === 0 || (blocked.every(wasSaid) && !wasSaid(UNFINISHED));
  return status === 'passed' || (status === 'failed' && hasDoneWithout);
}

/** Gives a function that does its work once for each inspection, for checks that need the same thing. */
export function oncePerInspection<T>(
  work: (context: AppCheckContext) => Promise<T>,
): (context: AppCheckContext) => Promise<T> {
  const done = new WeakMap<AppCheckContext, Promise<T>>();
  return (context) => {
    const result = done.get(context) ?? work(context);
    done.set(context, result);
    return result;
  };
}

export function isError({ severity }: AppProblem): boolean {
  return severity !== 'warning' && severity !== 'note';
}

/** Runs checks in order, as far as the first that finds an error. It rejects only when `signal` aborts. */
export async function inspect(checks: readonly AppCheck[], options: InspectOptions): Promise<Inspection> {
  const { timeoutMs, onError, browser, ...given } = options;
  const { controller, release } = childController(options.signal);
  const { signal } = controller;
  const late = new Error(`The app's checks took more than ${timeoutMs / 1000} s.`);
  const deadline = setTimeout(() => controller.abort(late), timeoutMs);
  const inspection: Inspection = inspectionOf([]);
  const context: AppCheckContext = {
    ...given,
    changedFiles: Object.freeze([...given.changedFiles]),
    signal,
    async render(routes) {
      inspection.rendering = await untilAborted(browser?.render(routes, signal) ?? Promise.resolve(undefined), signal);
      return inspection.rendering;
    },
    async replay(steps, name) {
      const replay = browser && (await untilAborted(browser.replay(steps, signal, name !== undefined), signal));
      if (name && replay && isConclusive(replay, given.lastWarnings))
        inspection.flows.set(name, replay.status === 'passed' ? 'passed' : 'failed');
      for (const path of (name && replay?.opened) || []) inspection.openedByFlows.add(path);
      return replay;
    },
  };

  const start = async (check: AppCheck): Promise<Finding[] | undefined> => {
    signal.throwIfAborted();
    const problems = await untilAborted(check.run(context), signal);
    if (problems === 'skipped') return undefined;
    return problems.map(({ message, path, line, severity, inconclusive }) => ({
      message: String(message),
      path,
      line,
      severity,
      inconclusive,
      check: check.name,
    }));
  };
  const started = checks.map((check) => (check.eager ? start(check) : undefined));
  // One that an earlier check's errors make needless is cancelled.
  for (const findings of started) findings?.catch(() => {});
  try {
    for (const [index, check] of checks.entries()) {
      const findings = await (started[index] ?? start(check)).catch((error: unknown) => {
        options.signal.throwIfAborted();
        onError(error);
        inspection.unfinished.push(check.name);
        if (hasCode(error, 'database_unavailable')) inspection.findings.push(DATABASE_DOWN);
        return undefined;
      });
      if (!findings) continue;
      inspection.finished.push(check.name);
      inspection.findings = inspection.findings.concat(findings);
      if (findings.some(isError)) break;
    }
    return inspection;
  } finally {
    clearTimeout(deadline);
    controller.abort();
    release();
  }
}
