// The checks' use of a browser. An app with a backend is used on a throwaway copy of its data.
import type { AppBrowser } from '../checks/app-browser.js';
import type { DataCopy } from '../live/backend.js';
import type { Rendering, Replay, ReplayOptions } from '../ports/app-browser.js';
import type { AppProblem, ServerFindings } from '../ports/app-check.js';
import type { ServerReport } from '../stacks/vite/backend/control.js';

type Open = (signal: AbortSignal) => Promise<DataCopy>;

export function errorsIn({ faults }: ServerReport): AppProblem[] {
  return faults.flatMap(({ kind, ...problem }) => (kind === 'refusal' ? [] : problem));
}

export async function renderOnCopy(
  browser: AppBrowser,
  open: Open,
  options: { routes?: string[]; signal: AbortSignal },
): Promise<Rendering & ServerFindings> {
  const copy = await open(options.signal);
  try {
    const rendering = await browser.render(copy.address, options);
    const report = await copy.close();
    // Made-up values explain a write that is refused, but not a read.
    const refused = report.faults
      .filter(({ kind, message }) => kind === 'refusal' && message.startsWith('GET '))
      .map((fault): AppProblem => ({ ...fault, severity: 'warning', inconclusive: true }));
    return { ...rendering, serverErrors: [...errorsIn(report), ...refused] };
  } finally {
    await copy.close().catch(() => {});
  }
}

/** A flow fails if the server threw, whatever the page showed. With `probe`, one that passes is looked at for exposures. */
export async function replayOnCopy(
  browser: AppBrowser,
  open: Open,
  steps: unknown,
  { probe, ...options }: ReplayOptions & { probe: boolean },
): Promise<Replay & ServerFindings> {
  let copy = await open(options.signal);
  try {
    const replay = await browser.replay(copy.address, steps, {
      ...options,
      async afresh() {
        await copy.close();
        copy = await open(options.signal);
        return copy.address;
      },
    });
    const hasPassed = replay.status === 'passed';
    const report = await copy.close({ probe: probe && hasPassed });
    const errors = errorsIn(report);
    if (hasPassed && errors.length === 0)
      return { ...replay, exposures: report.exposures, lacksNewUser: report.lacksNewUser };
    const refusals = report.faults.filter(({ kind }) => kind === 'refusal');
    return { ...replay, ...(errors.length > 0 && { status: 'failed' }), serverErrors: [...errors, ...refusals] };
  } finally {
    await copy.close().catch(() => {});
  }
}
