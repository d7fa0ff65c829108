import { z } from 'zod';
import type { Replay } from '../ports/app-browser.js';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import { FLOWS_FOLDER, flowNameOf } from '../ports/project-paths.js';
import { hasCode, messageOf } from '../protocol/errors.js';
import type { Trial } from '../protocol/verdict.js';
import { isConclusive } from './inspect.js';
import { locateErrors } from './locate-errors.js';
import { type Renderer, renderingFrom } from './page-checks.js';
import { toldOnce } from './report.js';
import { readSources } from './source-files.js';

/** An app has a handful. More could not be replayed in the time that the checks have. */
const MAX_FLOWS = 100;
/** So that a project with many leaves other projects a turn at the browser. */
const AT_ONCE = 2;

const NO_FLOW =
  'The app has controls and no saved flow, so nothing shows that it does what was asked, or would notice a later change that breaks it. ' +
  'Call use_app with save_as for each thing that the user asked for.';

/** Replays the saved flows, and the model's own uses of the app that failed. */
export function flowsCheck(render: Renderer): AppCheck {
  return {
    name: 'flows',
    async run(context) {
      const rendering = await renderingFrom(render, context);
      if (!rendering) return 'skipped';
      const paths = await flowFiles(context);
      const texts = await readSources(context, paths.slice(0, MAX_FLOWS));
      const jobs = [
        ...paths.slice(0, MAX_FLOWS).map((path) => () => replaySaved(path, texts.get(path), context)),
        ...context.failedTrials.map((trial) => () => replayFailed(trial, context)),
      ];
      const results: AppProblem[][] = [];
      const waiting = jobs.entries();
      const lane = async (): Promise<void> => {
        for (const [index, job] of waiting) results[index] = await job();
      };
      await Promise.all(Array.from({ length: AT_ONCE }, lane));

      const problems = results.flat();
      const { presses = [] } = rendering;
      if (paths.length === 0 && presses.length > 0)
        problems.push(
          toldOnce({ message: NO_FLOW, inconclusive: presses.some(({ status }) => status === 'held') }, context),
        );
      if (paths.length > MAX_FLOWS) {
        const message = `There are ${paths.length} flows, and only the first ${MAX_FLOWS} are replayed.`;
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

async function replaySaved(path: string, text: string | undefined, context: AppCheckContext): Promise<AppProblem[]> {
  const name = flowNameOf(path);
  const { steps, fault } = stepsIn(text);
  // Steps that are not valid fail with no browser, so the verdict lists the flow.
  const replay = await context.replay(steps, name);
  if (!replay || replay.status === 'passed') return [];
  const why = fault ? `Its file is not valid: ${fault}` : await explain(replay, context);
  if (isConclusive(replay)) return [{ path, message: `The saved flow "${name}" fails. ${why}` }];
  const severity = replay.status === 'slow' ? 'note' : 'warning';
  return [{ path, message: `The saved flow "${name}" could not be finished. ${why}`, severity, inconclusive: true }];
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

async function replayFailed({ name, steps }: Trial, context: AppCheckContext): Promise<AppProblem[]> {
  const replay = await context.replay(steps);
  if (!replay || replay.status === 'passed') return [];
  const message =
    `A use_app call${name ? ` for "${name}"` : ''} failed, and its steps still do. ` +
    `Fix the app, or call it again with the steps put right. ${await explain(replay, context)}`;
  return [{ message, severity: 'warning', inconclusive: true }];
}

async function explain({ reason = '', errors, blocked }: Replay, context: AppCheckContext): Promise<string> {
  const [thrown] = await locateErrors(errors.slice(0, 1), context);
  const place = thrown?.path ? ` at ${thrown.path}:${thrown.line}` : '';
  return [
    blocked.length > 0 && `The checks' browser may not reach ${blocked.join(', ')}, which may be the cause.`,
    thrown && `The page threw${place}: ${thrown.message}`,
    reason,
  ]
    .filter(Boolean)
    .join('\n');
}
