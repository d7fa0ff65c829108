import type { PageReport } from '../ports/app-browser.js';
import type { AppCheckContext, AppProblem } from '../ports/app-check.js';
import type { FlowResult, Verdict } from '../protocol/verdict.js';
import { clipMiddle } from '../text/clip.js';
import { type Inspection, isError } from './inspect.js';

/** One cause often has many effects, and the model's attention is better spent on the first few. */
const SHOWN = { problems: 10, chars: 1_000, routes: 100 };

export function isSound({ fault, errors }: PageReport): boolean {
  return !fault && errors.length === 0;
}

/** The routes, such as `/items/:id`, that none of the paths is of. */
export function notAmong(routes: string[], paths: string[]): string[] {
  const partsOf = (path: string): string[] =>
    path
      .replace(/\?[^#]*/g, '')
      .split(/[/#]+/)
      .filter(Boolean);
  const fits = (route: string[], path: string[]): boolean =>
    route.length === path.length && route.every((part, index) => part.startsWith(':') || part === path[index]);
  return routes.filter((route) => !paths.some((path) => fits(partsOf(route), partsOf(path))));
}

/** A warning that costs the model a turn only in the first run that has it. */
export function toldOnce(problem: AppProblem, { lastWarnings }: AppCheckContext): AppProblem {
  return { ...problem, severity: lastWarnings.includes(lineOf(problem)) ? 'note' : 'warning' };
}

/** A short line for each different problem. */
export function linesOf(problems: AppProblem[]): string[] {
  const lines = [...new Set(problems.map(lineOf))];
  const more = lines.length - SHOWN.problems;
  return more > 0 ? [...lines.slice(0, SHOWN.problems), `[${more} more]`] : lines;
}

function lineOf({ message, path, line }: AppProblem): string {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return clipMiddle(place + message, SHOWN.chars).toWellFormed();
}

/** What identifies a set of errors. An edit that only moves one to another line has not fixed it. */
export function keyOf(errors: AppProblem[]): string {
  return JSON.stringify(
    errors
      .map(({ path, message }) => `${path} ${message.replace(/\(\d+[:,]\d+\)|:\d+\b| The page \S+ shows: .*/gs, '')}`)
      .sort(),
  );
}

/** `edited` are the flows whose files differ from those that the run began with. */
export function verdictOf(inspection: Inspection, edited: FlowResult[]): Omit<Verdict, 'checkpointId'> {
  const { findings, finished, unfinished, rendering, openedByFlows } = inspection;
  const { pages = [], thumbnail, presses = [], notPressed = 0, routes } = rendering ?? {};
  const reasons = linesOf(findings.filter(isError));
  const others = findings.filter((finding) => !isError(finding));
  const doubts = [
    ...linesOf(others.filter(({ inconclusive }) => inconclusive)),
    ...unfinished.map((name) => `The check "${name}" could not be completed.`),
  ];
  if (reasons.length + doubts.length === 0 && !pages.every(isSound))
    doubts.push('A page failed to load or threw an error.');
  if (reasons.length + unfinished.length === 0 && pages.length === 0) doubts.push("No browser ran the app's pages.");

  const flows = new Map<string, FlowResult['status']>(inspection.flows);
  for (const { name, status } of edited) if (flows.get(name) !== 'failed') flows.set(name, status);
  return {
    status: reasons.length > 0 ? 'broken' : doubts.length > 0 ? 'unverified' : 'working',
    reasons,
    warnings: [...doubts, ...linesOf(others.filter(({ inconclusive }) => !inconclusive))],
    ...(thumbnail && { thumbnail }),
    flows: [...flows].map(([name, status]) => ({ name, status })).sort((a, b) => (a.name < b.name ? -1 : 1)),
    evidence: {
      checks: finished,
      routes: {
        opened: [...new Set([...(routes?.opened ?? pages.map(({ path }) => path)), ...openedByFlows])].slice(
          0,
          SHOWN.routes,
        ),
        notReached: notAmong(routes?.notReached ?? [], [...openedByFlows]),
      },
      controls: { pressed: presses.map(({ path, label, status }) => ({ path, label, status })), notPressed },
    },
  };
}

/** What was tried and what was not, for the model, so that it takes a verdict for no more than it is. */
export function triedIn({ evidence, flows = [] }: Pick<Verdict, 'evidence' | 'flows'>): string {
  const { checks = [], routes, controls } = evidence ?? {};
  const list = (heading: string, items: string[] = []): string =>
    items.length > 0 ? `${heading}: ${items.join(', ')}.` : '';
  const left = controls?.notPressed
    ? `. Skipped as out of reach or for time, which is no fault: ${controls.notPressed}`
    : '';
  return [
    list('Checks run', checks),
    list('Routes opened', routes?.opened),
    list('Not reached', routes?.notReached),
    controls?.pressed.length ? `Controls pressed, for errors only: ${controls.pressed.length}${left}.` : '',
    list(
      'Flows',
      flows.map(({ name, status }) => `${name} ${status}`),
    ),
  ]
    .filter(Boolean)
    .join(' ');
}
