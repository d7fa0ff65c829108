// The figures of a result, as the page and the terminal both say them.
import type { EvalRow, EvalSpend, ModelTotal } from './results.js';

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function tokensText({ inputTokens, outputTokens, estimated }: EvalSpend): string {
  return `${estimated ? 'about ' : ''}${(inputTokens + outputTokens).toLocaleString('en')}`;
}

export function costText({ costUsd }: EvalSpend): string {
  if (costUsd === null) return 'unknown';
  return costUsd > 0 && costUsd < 0.005 ? 'under $0.01' : `$${costUsd.toFixed(2)}`;
}

export function timeText(ms: number): string {
  const seconds = Math.round(ms / 1_000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function scoreText({ passed, failed, not_judged }: ModelTotal['tasks']): string {
  return `${passed} of ${passed + failed + not_judged}${not_judged > 0 ? `, ${not_judged} not judged` : ''}`;
}

export function scoreOf({ tasks, tasksPassed: passed }: EvalRow): ModelTotal['tasks'] {
  const failed = tasks.filter(({ status }) => status === 'failed').length;
  return { passed, failed, not_judged: tasks.length - passed - failed };
}

function workText(work: EvalRow['builder']): string {
  return `${plural(work.turns, 'turn')}, ${tokensText(work)} tokens, cost ${costText(work)}, ${timeText(work.ms)}`;
}

/**
 * Returns a summary of one build in a few lines of plain text: tasks passed, verdict, tokens, cost and time.
 *
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 * import { describeRow, parseRow } from '@buildloop/evals';
 *
 * const row = parseRow(await readFile('row.json', 'utf8'));
 * if (row) console.log(describeRow(row));
 * ```
 */
export function describeRow(row: EvalRow): string {
  const agreement = row.agrees === null ? '' : `, which ${row.agrees ? 'agrees' : 'disagrees'}`;
  return [
    ...(row.fault ? [`Unfinished: ${row.fault}`] : []),
    `Tasks passed (model-judged): ${scoreText(scoreOf(row))}. Verdict: ${row.verdict?.status ?? 'none'}${agreement}.`,
    `Builder: ${workText(row.builder)}. Judge: ${workText(row.judge)}.`,
  ].join('\n');
}

/**
 * Returns a summary of one model's totals in a few lines of plain text.
 *
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 * import { describeTotal, evaluate, parseCases } from '@buildloop/evals';
 *
 * const cases = parseCases(await readFile('cases.jsonl', 'utf8'));
 * const { totals } = await evaluate({ cases, models: [models.default], judge: models.default, sandbox });
 * for (const total of totals) console.log(describeTotal(total));
 * ```
 */
export function describeTotal(total: ModelTotal): string {
  const { model, builds, unfinished, tasks, working, agreements, disagreements } = total;
  const heading = `${model}: ${plural(builds, 'build')}${unfinished > 0 ? `, and ${unfinished} unfinished` : ''}.`;
  if (builds === 0) return heading;
  return [
    heading,
    `Tasks passed (model-judged): ${scoreText(tasks)}.`,
    `Verdicts: ${working} working, ${agreements} in agreement with the tasks and ${disagreements} not.`,
    `Builder: ${workText(total.builder)}. Judge: ${workText(total.judge)}.`,
  ].join('\n');
}
