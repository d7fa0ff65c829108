import { z } from 'zod';
import type { Replay } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem, ServerFindings } from '../ports/app-check.js';
import { FLOWS_FOLDER, flowNameOf } from '../ports/project-paths.js';
import { hasCode, messageOf } from '../protocol/errors.js';
import type { FlowStep, Trial } from '../protocol/verdict.js';
import type { PassedFlow } from './backend-checks.js';
import { isConclusive, oncePerInspection, UNFINISHED } from './inspect.js';
import { locateErrors } from './locate-errors.js';
import { type Renderer, renderingFrom } from './page-checks.js';
import { linesOf, notAmong, toldOnce } from './report.js';
import { readSources } from './source-files.js';

/** An app has a handful. More could not be replayed in the time that the checks have. */
const MAX_FLOWS = 100;
/** So that a project with many leaves other projects a turn at the browser. */
const AT_ONCE = 2;

const NO_FLOW =
  'The app has controls and no saved flow, so nothing shows that it does what was asked, or would notice a later change that breaks it. ' +
  'Call use_app with save_as for each thing that the user asked for.';

interface Replayed {
  problems: AppProblem[];
  /** Those of a saved flow that has passed, and expects something. */
  steps?: FlowStep[];
  opened?: string[];
  server?: ServerFindings;
}

/** Replays the saved flows, and the model's own uses of the app that failed. */
const replayAll = oncePerInspection(async (context): Promise<{ count: number; results: Replayed[] }> => {
  const paths = await flowFiles(context);
  const texts = await readSources(context, paths.slice(0, MAX_FLOWS));
  const waiting = [
    ...paths.slice(0, MAX_FLOWS).map((path) => () => replaySaved(path, texts.get(path), context)),
    ...context.failedTrials.map((trial) => () => replayFailed(trial, context)),
  ].entries();
  const results: Replayed[] = [];
  const lane = async (): Promise<void> => {
    for (const [index, job] of waiting) results[index] = await job();
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return { count: paths.length, results };
});

export async function passedFlows(context: AppCheckContext): Promise<PassedFlow[]> {
  const { results = [] } = await replayAll(context).catch(() => ({ results: undefined }));
  return results.flatMap(({ steps, server }) => (steps ? { ...server, steps } : []));
}

/** The targets that the saved flows click on their way to what they expect. */
export async function clickedByFlows(context: AppCheckContext): Promise<string[]> {
  return (await passedFlows(context)).flatMap(({ steps }) =>
    steps.flatMap(({ action, target }) => (action === 'click' && target) || []),
  );
}

export function flowsCheck(render: Renderer): AppCheck {
  return {
    name: 'flows',
    async run(context) {
      const rendering = await renderingFrom(render, context);
      if (!rendering) return 'skipped';
      const { presses = [], routes, isLocked } = rendering;
      const { count, results } = await replayAll(context);
      const problems = results.flatMap((result) => result.problems);
      if (count === 0 && presses.length > 0) {
        const inconclusive = isLocked || presses.some(({ status }) => status === 'held');
        problems.push(toldOnce({ message: NO_FLOW, inconclusive }, context));
      }
      const unseen = notAmong(
        routes?.notReached ?? [],
        results.flatMap(({ opened = [] }) => opened),
      ).filter((route) => !route.includes('/:'));
      if (isLocked && unseen.length > 0) {
        const message = `Nothing has opened ${unseen.join(', ')}, behind the sign-in. Save a flow that signs in and goes to each.`;
        problems.push(toldOnce({ message, inconclusive: true }, context));
      }
      if (count > MAX_FLOWS) {
        const message = `There are ${count} flows, and only the first ${MAX_FLOWS} are replayed.`;
        problems.push({ message, severity: 'warning', inconclusive: true });
      }
      return problems;
    },
  };
}

async function flowFiles({ workspace }: AppCheckContext): Promise<string[]> {
  const files = await workspace.files.list(FLOWS_FOLDER).catch((error: unknown) => {
    if (hasCode(error, 'not_found', 'outside_project')) return [];
    throw error;
  });
  return files.map(({ path }) => path).filter(flowNameOf);
}

async function replaySaved(path: string, text: string | undefined, context: AppCheckContext): Promise<Replayed> {
  const name = flowNameOf(path);
  const { steps, fault } = stepsIn(text);
  // Steps that are not valid fail with no browser, so the verdict lists the flow.
  const replay = await context.replay(steps, name);
  const problem = (words: string, more?: Partial<AppProblem>): AppProblem => ({
    path,
    message: `The saved flow "${name}" ${words}`,
    ...more,
  });
  if (!replay || replay.status === 'passed') {
    const valid = steps as FlowStep[];
    if (valid.some(({ action }) => action.startsWith('expect')))
      return { problems: [], steps: valid, opened: replay?.opened, server: replay };
    return {
      problems: [
        toldOnce(problem('has no expect step, so it passes whatever the app does.', { inconclusive: true }), context),
      ],
    };
  }
  const why = fault ? `Its file is not valid: ${fault}` : await explain(replay, context);
  if (isConclusive(replay, context.lastWarnings)) return { problems: [problem(`fails. ${why}`)] };
  const severity = replay.status === 'failed' ? 'warning' : 'note';
  return { problems: [problem(`${UNFINISHED}. ${why}`, { severity, inconclusive: true })] };
}

function stepsIn(text: string | undefined): { steps?: unknown; fault?: string } {
  if (text === undefined) return { fault: 'it is over 1 MB, or is not a file.' };
  try {
    const { data } = z.object({ steps: z.array(z.unknown()) }).safeParse(JSON.parse(text));
    return data ?? { fault: 'it must be { "steps": [...] }.' };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

async function replayFailed({ name, steps }: Trial, context: AppCheckContext): Promise<Replayed> {
  const replay = await context.replay(steps);
  if (!replay || replay.status === 'passed') return { problems: [] };
  const message =
    `A use_app call${name ? ` with save_as "${name}"` : ''} failed, and its steps still do. ` +
    `Fix the app, or make that call again with steps that suit what the user wants now. ${await explain(replay, context)}`;
  return { problems: [toldOnce({ message, inconclusive: true }, context)] };
}

async function explain(replay: Replay & ServerFindings, context: AppCheckContext): Promise<string> {
  const { reason = '', errors, blocked, serverErrors = [] } = replay;
  const [thrown] = await locateErrors(errors.slice(0, 1), context);
  const place = thrown?.path ? ` at ${thrown.path}:${thrown.line}` : '';
  return [
    blocked.length > 0 && `The checks' browser may not reach ${blocked.join(', ')}, which may be the cause.`,
    ...linesOf(serverErrors.slice(0, 1)),
    thrown && `The page threw${place}: ${thrown.message}`,
    reason,
  ]
    .filter(Boolean)
    .join('\n');
}
