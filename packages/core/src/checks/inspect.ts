import { childController, untilAborted } from '../async/abort.js';
import type { Rendering } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';

type Finding = AppProblem & { check: string };

export interface Inspection {
  /** The warnings of each check, and then the errors of the first that found any. */
  findings: Finding[];
  /** The checks that threw, or ran out of time. */
  unfinished: string[];
  rendering?: Rendering;
}

interface InspectOptions extends AppCheckContext {
  /** For all the checks together. */
  timeoutMs: number;
  onError(error: unknown): void;
}

export function isError({ severity }: AppProblem): boolean {
  return severity !== 'warning' && severity !== 'note';
}

/** Runs checks in order, as far as the first that finds an error. It rejects only when `signal` aborts. */
export async function inspect(checks: readonly AppCheck[], options: InspectOptions): Promise<Inspection> {
  const { timeoutMs, onError, ...given } = options;
  const { controller, release } = childController(options.signal);
  const { signal } = controller;
  const late = new Error(`The app's checks took more than ${timeoutMs / 1000} s.`);
  const deadline = setTimeout(() => controller.abort(late), timeoutMs);
  const inspection: Inspection = { findings: [], unfinished: [] };
  const context: AppCheckContext = {
    ...given,
    changedFiles: Object.freeze([...given.changedFiles]),
    signal,
    async render() {
      inspection.rendering = await untilAborted(given.render(), signal);
      return inspection.rendering;
    },
  };

  const start = async (check: AppCheck): Promise<Finding[]> => {
    signal.throwIfAborted();
    const problems = await untilAborted(check.run(context), signal);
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
        return [];
      });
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
