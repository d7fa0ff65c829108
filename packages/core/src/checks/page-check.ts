import type { PageReport, Rendering } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import { locateErrors } from './locate-errors.js';

const FAULTS = {
  blank: 'shows nothing.',
  frozen: 'hangs the browser, as in a loop that never ends.',
  unreachable: 'does not load.',
};

/** Runs the page, and the routes that it links to, in the browser. */
export const pageCheck: AppCheck = {
  name: 'page',
  async run(context) {
    let rendering = await context.render();
    // A page that loads while the server is changing its dependencies throws errors that the next load does not.
    if (rendering?.pages.some(isAtFault)) rendering = await context.render();
    if (rendering?.pages[0]?.fault === 'unreachable')
      throw new Error('The dev server is up, but the browser cannot reach its address.');
    return rendering ? problemsIn(rendering, context) : [];
  },
};

export function isSound({ fault, errors }: PageReport): boolean {
  return !fault && errors.length === 0;
}

/** A page that lacked something which it was not allowed to fetch cannot be judged. */
function isAtFault(page: PageReport): boolean {
  return !isSound(page) && !page.blocked?.length;
}

/** An error that several pages share is given once, for the first. */
async function problemsIn({ pages }: Rendering, context: AppCheckContext): Promise<AppProblem[]> {
  const faulty = pages.filter(isAtFault);
  const thrown = faulty.flatMap((page) => page.errors.map((error) => ({ page, error })));
  const located = await locateErrors(
    thrown.map(({ error }) => error),
    context,
  );
  const problems = new Map<string, AppProblem>();
  for (const [index, problem] of located.entries()) {
    const { path, fault } = thrown[index]?.page ?? {};
    // A throw explains a blank page.
    const what = fault && fault !== 'blank' ? FAULTS[fault] : 'throws:';
    const key = JSON.stringify(problem);
    if (!problems.has(key)) problems.set(key, { ...problem, message: `The page ${path} ${what} ${problem.message}` });
  }
  const silent = faulty.flatMap(({ path, fault, errors }) =>
    fault && errors.length === 0 ? { message: `The page ${path} ${FAULTS[fault]}` } : [],
  );
  return [...problems.values(), ...silent];
}
