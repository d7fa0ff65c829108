import type { Usage } from '@buildloop/core';
import { z } from 'zod';
import type { EvalTask } from './cases.js';

/** The tokens and cost of a group of model calls. */
export interface EvalSpend {
  /** The number of input tokens, including cached tokens. */
  inputTokens: number;
  /** The number of output tokens. */
  outputTokens: number;
  /** The cost in US dollars, or `null` if the price of any call is unknown. */
  costUsd: number | null;
  /** Whether some token counts are the engine's estimates, because a provider reported no usage. */
  estimated: boolean;
}

/** A task and its outcome. */
export interface TaskResult extends EvalTask {
  /**
   * The outcome, as the judge model decided it. `not_judged` means that the judge reached no decision. If the app does
   * not start, every task is `failed` and the judge is not called.
   */
  status: 'passed' | 'failed' | 'not_judged';
  /** The explanation for `status`. */
  reason: string;
  /** A screenshot of the page after the judge finished the task, as a `data:` URL. */
  screenshot?: string;
}

/** The result of one build, which is one case built by one model. A row can be saved as JSON. */
export interface EvalRow {
  /**
   * A hash of the case, the model, the judge and the settings. A row in `previous` is reused only if its key matches.
   */
  key: string;
  /** The name of the case. */
  case: string;
  /** The id of the model that built the app. */
  model: string;
  /** The status of each prompt's run, with the error message if the run had an error. */
  runs: { status: string; error?: string }[];
  /** The outcome of each task, in the order of the case. */
  tasks: TaskResult[];
  /** The number of tasks that passed, according to the judge model. */
  tasksPassed: number;
  /** The engine's verdict from the last run that produced a verdict, or `null` if no run did. */
  verdict: { status: 'working' | 'broken' | 'unverified'; reasons: string[]; warnings: string[] } | null;
  /**
   * Whether the verdict matches the tasks: `working` with every task passed, or `broken` with a failed task. The value
   * is `null` if the verdict is missing or `unverified`, or if no task failed and a task was not judged.
   */
  agrees: boolean | null;
  /** The tokens, cost, turns and milliseconds spent on building the app. */
  builder: EvalSpend & { turns: number; ms: number };
  /** The tokens, cost, turns and milliseconds spent on judging the app. */
  judge: EvalSpend & { turns: number; ms: number };
  /** Screenshots of the app's first page before any task, at desktop and phone size, as `data:` URLs. */
  screenshots: { desktop?: string; phone?: string };
  /**
   * The reason why the build is unfinished, such as a provider outage or a spent budget. The reason says nothing about
   * the app's quality. A row with a `fault` is never reused.
   */
  fault?: string;
}

/** The totals of one model's finished builds. */
export interface ModelTotal {
  /** The id of the model. */
  model: string;
  /** The number of finished builds. */
  builds: number;
  /** The number of rows with a `fault`. The other totals leave these rows out. */
  unfinished: number;
  /** The number of tasks with each status. */
  tasks: Record<TaskResult['status'], number>;
  /** The number of builds whose verdict is `working`. */
  working: number;
  /** The number of builds whose verdict matches the outcome of the tasks. */
  agreements: number;
  /** The number of builds whose verdict contradicts the outcome of the tasks. */
  disagreements: number;
  /** The tokens, cost, turns and milliseconds spent on building the apps. */
  builder: EvalRow['builder'];
  /** The tokens, cost, turns and milliseconds spent on judging the apps. */
  judge: EvalRow['judge'];
}

/** The result of `evaluate()`. */
export interface EvalResult {
  /** The id of the model that judged the tasks. */
  judge: string;
  /** One row for each build, ordered by case and then by model. A build that never started has no row. */
  rows: EvalRow[];
  /** The totals for each model, in the order of the `models` option. */
  totals: ModelTotal[];
  /** The tokens and cost of building and judging, summed over all rows. */
  spent: EvalSpend;
  /**
   * The reason why the evaluation stopped early, if it did. `judge` means that the judge model failed on two
   * consecutive builds.
   */
  stopped?: 'budget' | 'aborted' | 'judge';
}

export const NO_WORK: EvalRow['builder'] = {
  inputTokens: 0,
  outputTokens: 0,
  costUsd: 0,
  estimated: false,
  turns: 0,
  ms: 0,
};

export function spendOf({ inputTokens, outputTokens, costUsd = 0, estimated, unpriced }: Usage): EvalSpend {
  return { inputTokens, outputTokens, costUsd: unpriced ? null : costUsd, estimated: Boolean(estimated) };
}

export function sumOf(spends: EvalSpend[]): EvalSpend {
  return {
    inputTokens: sum(spends, (spend) => spend.inputTokens),
    outputTokens: sum(spends, (spend) => spend.outputTokens),
    costUsd: spends.some(({ costUsd }) => costUsd === null) ? null : sum(spends, (spend) => spend.costUsd ?? 0),
    estimated: spends.some(({ estimated }) => estimated),
  };
}

export function spentOn(rows: EvalRow[]): EvalSpend {
  return sumOf(rows.flatMap(({ builder, judge }) => [builder, judge]));
}

export function agreementOf(verdict: EvalRow['verdict'], tasks: TaskResult[]): boolean | null {
  if (!verdict || verdict.status === 'unverified') return null;
  if (tasks.some(({ status }) => status === 'failed')) return verdict.status === 'broken';
  return tasks.every(({ status }) => status === 'passed') ? verdict.status === 'working' : null;
}

export function totalOf(model: string, allRows: EvalRow[]): ModelTotal {
  const own = allRows.filter((row) => row.model === model);
  const rows = own.filter(({ fault }) => !fault);
  const tasks = (status: TaskResult['status']): number =>
    rows.flatMap((row) => row.tasks).filter((task) => task.status === status).length;
  const work = (parts: EvalRow['builder'][]): EvalRow['builder'] => ({
    ...sumOf(parts),
    turns: sum(parts, ({ turns }) => turns),
    ms: sum(parts, ({ ms }) => ms),
  });
  return {
    model,
    builds: rows.length,
    unfinished: own.length - rows.length,
    tasks: { passed: tasks('passed'), failed: tasks('failed'), not_judged: tasks('not_judged') },
    working: rows.filter(({ verdict }) => verdict?.status === 'working').length,
    agreements: rows.filter(({ agrees }) => agrees === true).length,
    disagreements: rows.filter(({ agrees }) => agrees === false).length,
    builder: work(rows.map(({ builder }) => builder)),
    judge: work(rows.map(({ judge }) => judge)),
  };
}

function sum<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

const count = z.number().min(0);
const picture = z.string().startsWith('data:image/').optional();
const workSchema = z.object({
  inputTokens: count,
  outputTokens: count,
  costUsd: count.nullable(),
  estimated: z.boolean(),
  turns: count,
  ms: count,
});

export const rowSchema: z.ZodType<EvalRow> = z.object({
  key: z.string(),
  case: z.string(),
  model: z.string(),
  runs: z.array(z.object({ status: z.string(), error: z.string().optional() })),
  tasks: z.array(
    z.object({
      task: z.string(),
      expected: z.string(),
      status: z.enum(['passed', 'failed', 'not_judged']),
      reason: z.string(),
      screenshot: picture,
    }),
  ),
  tasksPassed: count,
  verdict: z
    .object({
      status: z.enum(['working', 'broken', 'unverified']),
      reasons: z.array(z.string()),
      warnings: z.array(z.string()),
    })
    .nullable(),
  agrees: z.boolean().nullable(),
  builder: workSchema,
  judge: workSchema,
  screenshots: z.object({ desktop: picture, phone: picture }),
  fault: z.string().optional(),
});

/**
 * Parses a row that was saved as JSON, for the `previous` option of `evaluate()`.
 *
 * @returns The row, or `undefined` if the text is not a valid row, such as a truncated file.
 *
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 * import { parseRow } from '@buildloop/evals';
 *
 * const row = parseRow(await readFile('row.json', 'utf8'));
 * const previous = row ? [row] : [];
 * ```
 */
export function parseRow(json: string): EvalRow | undefined {
  try {
    return rowSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
