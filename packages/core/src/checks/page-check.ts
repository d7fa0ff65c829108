import type { PageReport } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import { locateErrors } from './locate-errors.js';

const FAULTS = {
  blank: 'shows nothing.',
  frozen: 'hangs the browser, as in a loop that never ends.',
  unstable: 'does not stay loaded.',
  unreachable: 'does not load.',
};
/** What a page throws when a script that it needs was blocked. */
const LACKS_A_GLOBAL = /ReferenceError: \S+ is not defined/;

/** Runs the page, and the routes that it links to, in the browser. */
export const pageCheck: AppCheck = {
  name: 'page',
  async run(context) {
    let rendering = await context.render();
    // A page that loads while the server is changing its dependencies throws errors that the next load does not.
    if (rendering && !rendering.pages.every(isSound)) rendering = await context.render();
    if (rendering?.pages[0]?.fault === 'unreachable')
      throw new Error('The dev server is up, but the browser cannot reach its address.');
    return problemsIn(rendering?.pages ?? [], context);
  },
};

export function isSound({ fault, errors }: PageReport): boolean {
  return !fault && errors.length === 0;
}

/** An error that several pages share is given once, for the first. */
async function problemsIn(pages: PageReport[], context: AppCheckContext): Promise<AppProblem[]> {
  const located = await locateErrors(
    pages.flatMap(({ errors }) => errors),
    context,
  );
  const seen = new Set<string>();
  return pages.flatMap((page, index) => {
    const { path, fault, errors, doubts = [], afterReload } = page;
    const how = afterReload
      ? ', when it is reloaded with the data that it has stored,'
      : index > 0
        ? ', opened by its address,'
        : '';
    const subject = `The page ${path}${how}`;
    // A throw explains a blank page.
    const what = fault && fault !== 'blank' ? FAULTS[fault] : 'throws:';
    const problems = located.splice(0, errors.length).flatMap((problem): AppProblem[] => {
      const key = JSON.stringify(problem);
      return seen.has(key) || !seen.add(key) ? [] : [{ ...problem, message: `${subject} ${what} ${problem.message}` }];
    });
    if (fault && errors.length === 0)
      problems.push({ message: [subject, FAULTS[fault], ...doubts.map((doubt) => `It ${doubt}`)].join(' ') });
    if (isSound(page))
      problems.push(
        ...doubts.map(
          (doubt): AppProblem => ({ message: `${subject} ${doubt}`, severity: 'warning', inconclusive: true }),
        ),
      );
    return page.blocked?.length ? problems.map((problem) => excused(problem, page.blocked ?? [])) : problems;
  });
}

/** The app may work for its user. Only a throw in its own code is worth a turn of the model's. */
function excused(problem: AppProblem, blocked: string[]): AppProblem {
  const severity = problem.path && !LACKS_A_GLOBAL.test(problem.message) ? 'warning' : 'note';
  const message = `${problem.message} (The checks' browser may not reach ${blocked.join(', ')}, which may be the cause.)`;
  return { ...problem, message, severity, inconclusive: true };
}
