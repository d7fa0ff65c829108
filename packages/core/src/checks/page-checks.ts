import type { Flaw, PageReport, PressReport } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import { oncePerInspection } from './inspect.js';
import { locateErrors } from './locate-errors.js';
import { isSound, toldOnce } from './report.js';

const FAULTS = {
  blank: 'shows nothing.',
  frozen: 'hangs the browser, as in a loop that never ends.',
  unstable: 'does not stay loaded.',
  unreachable: 'does not load.',
  slow: 'took too long to settle, which may be only because this machine is busy.',
};
/** What a page throws when a script that it needs was blocked. */
const LACKS_A_GLOBAL = /ReferenceError: \S+ is not defined/;

/** Gives what the browser made of the app, or nothing if there is none. */
export type Renderer = (context: AppCheckContext) => ReturnType<AppCheckContext['render']>;

/** Gives a renderer that serves all the checks of an inspection. `listRoutes` gives the routes that a project's files name. */
export function sharedRenderer(listRoutes?: (context: AppCheckContext) => Promise<string[]>): Renderer {
  return oncePerInspection(async (context) => {
    const routes = await listRoutes?.(context);
    const first = await context.render(routes);
    // A page that loads while the server is changing its dependencies throws errors that the next load does not.
    const isWhole = !first || [...first.pages, ...(first.presses ?? [])].every(isSound);
    return isWhole ? first : context.render(routes);
  });
}

/** For the checks after `page`, which has already reported any failure to render. */
export function renderingFrom(render: Renderer, context: AppCheckContext): ReturnType<Renderer> {
  return render(context).catch(() => undefined);
}

/** Finds a page that does not load, throws, or shows nothing. */
export function pageCheck(render: Renderer): AppCheck {
  return {
    name: 'page',
    async run(context) {
      const rendering = await render(context);
      if (!rendering) return 'skipped';
      const { pages, presses = [], isCutShort } = rendering;
      if (pages[0]?.fault === 'unreachable')
        throw new Error('The dev server is up, but the browser cannot reach its address.');
      const subjectOf = ({ path, afterReload }: PageReport, index: number): string => {
        if (afterReload) return `The page ${path}, when it is reloaded with the data that it has stored,`;
        return `The page ${path}${index > 0 ? ', opened by its address,' : ''}`;
      };
      const problems = await problemsIn(pages, subjectOf, context);
      const unexplained = [...new Set([...pages, ...presses].flatMap(({ blocked = [] }) => blocked))].filter(
        (origin) => !problems.some(({ message }) => message.includes(origin)),
      );
      const doubts = [
        ...unexplained.map(
          (origin) =>
            `The app needs ${origin}, which the checks' browser may not reach. The features that depend on it were not tested.`,
        ),
        ...(isCutShort ? ["Time ran out before all of the app's pages and controls were tested."] : []),
      ];
      return [...problems, ...doubts.map((message): AppProblem => ({ message, severity: 'note', inconclusive: true }))];
    },
  };
}

/** Finds a control that throws or does nothing. One that a passing flow clicks has been shown to have its use. */
export function controlsCheck(
  render: Renderer,
  clickedByFlows: (context: AppCheckContext) => Promise<string[]>,
): AppCheck {
  return {
    name: 'controls',
    async run(context) {
      const { presses } = (await renderingFrom(render, context)) ?? {};
      if (!presses) return 'skipped';
      const nameOf = ({ label, after }: PressReport): string =>
        `the ${label}${after.length > 0 ? ` (after the ${after.join(', the ')})` : ''}`;
      const clicked = await clickedByFlows(context);
      const hasUse = (label: string): boolean => clicked.some((target) => label.endsWith(` ${JSON.stringify(target)}`));
      const idle = presses
        .filter(({ status, blocked, label }) => status === 'no_effect' && !blocked && !hasUse(label))
        .map(
          (press): AppProblem => ({
            message: `On the page ${press.path}, ${nameOf(press)} does nothing. Make it work, or remove it. If it acts only at certain times, disable it at the others, or use it in a saved flow.`,
            severity: 'warning',
            inconclusive: true,
          }),
        );
      const subjectOf = (press: PressReport): string => `The page ${press.path}, when ${nameOf(press)} is used,`;
      return [...(await problemsIn(presses, subjectOf, context)), ...idle];
    },
  };
}

/** Warns of one kind of flaw. One that several pages share is given for the first. */
export function flawsCheck(kind: Flaw['kind'], render: Renderer): AppCheck {
  return {
    name: kind,
    async run(context) {
      const { flaws } = (await renderingFrom(render, context)) ?? {};
      if (!flaws) return 'skipped';
      return flaws
        .filter(
          (flaw, index) => flaw.kind === kind && flaws.findIndex(({ message }) => message === flaw.message) === index,
        )
        .map(({ path, message, isGrave }) =>
          toldOnce({ message: `The page ${path} ${message}`, inconclusive: isGrave }, context),
        );
    },
  };
}

/** What several reports share is given once, for the first. */
async function problemsIn<Report extends PageReport>(
  reports: Report[],
  subjectOf: (report: Report, index: number) => string,
  context: AppCheckContext,
): Promise<AppProblem[]> {
  const located = await locateErrors(
    reports.flatMap(({ errors }) => errors),
    context,
  );
  const seen = new Set<string>();
  const isNews = (fact: unknown): boolean => seen.size < seen.add(JSON.stringify(fact)).size;
  return reports.flatMap((report, index) => {
    const { path, fault, errors, doubts = [], brokenImages = [], unlinked, blocked = [] } = report;
    const subject = subjectOf(report, index);
    // A throw explains a blank page.
    const what = fault && fault !== 'blank' ? FAULTS[fault] : 'throws:';
    const problems = located
      .splice(0, errors.length)
      .filter(isNews)
      .map((problem): AppProblem => ({ ...problem, message: `${subject} ${what} ${problem.message}` }));
    if (fault && errors.length === 0) {
      const message = [subject, FAULTS[fault], ...doubts.map((doubt) => `It ${doubt}`)].join(' ');
      // A route that nothing links to may be meant only for some users.
      const severity = fault === 'slow' ? 'note' : unlinked && fault === 'blank' ? 'warning' : 'error';
      problems.push({ message, severity, inconclusive: true });
    }
    for (const doubt of isSound(report) ? doubts.filter((each) => isNews([path, each])) : [])
      problems.push({ message: `${subject} ${doubt}`, severity: 'warning', inconclusive: true });
    const images = brokenImages
      .filter(isNews)
      .map((image) => ({ message: `${subject} shows a broken image: ${image}` }));
    return [...(blocked.length > 0 ? problems.map((problem) => excused(problem, blocked)) : problems), ...images];
  });
}

/** The app may work for its user. Only a throw in its own code is worth a turn of the model's. */
function excused(problem: AppProblem, blocked: string[]): AppProblem {
  const severity = problem.path && !LACKS_A_GLOBAL.test(problem.message) ? 'warning' : 'note';
  const message = `${problem.message} (The checks' browser may not reach ${blocked.join(', ')}, which may be the cause.)`;
  return { ...problem, message, severity, inconclusive: true };
}
