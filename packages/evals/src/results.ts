import type { Usage } from '@buildloop/core';
import { z } from 'zod';
import type { EvalTask } from './cases.js';

/** What some model calls took. */
export interface EvalSpend {
  /** All input, the cached part included. */
  inputTokens: number;
  outputTokens: number;
  /** In US dollars, or `null` if any of the calls had no price. */
  costUsd: number | null;
  /** Whether a provider reported no usage, so that some tokens are the engine's estimate. */
  estimated: boolean;
}

export interface TaskResult extends EvalTask {
  /** `passed` and `failed` are model-judged, but that an app which does not start fails every task. */
  status: 'passed' | 'failed' | 'not_judged';
  reason: string;
  /** The page as the judge left it, as a `data:` URL. */
  screenshot?: string;
}

/** One case, built by one model. It is plain JSON. */
export interface EvalRow {
  /** A digest of the case, the model, the judge and the settings. A row is reused only under the same one. */
  key: string;
  case: string;
  model: string;
  /** How the run of each prompt ended. */
  runs: { status: string; error?: string }[];
  tasks: TaskResult[];
  /** How many tasks passed, as model-judged. */
  tasksPassed: number;
  /** The engine's own, from the last run that gave one. */
  verdict: { status: 'working' | 'broken' | 'unverified'; reasons: string[]; warnings: string[] } | null;
  /** Whether the verdict says what the tasks say. It is `null` if either leaves that open. */
  agrees: boolean | null;
  builder: EvalSpend & { turns: number; ms: number };
  judge: EvalSpend & { turns: number; ms: number };
  /** The first page as a new visitor finds it, as `data:` URLs. */
  screenshots: { desktop?: string; phone?: string };
  /** Why it is unfinished, for a cause that says nothing of the app, such as an outage or the budget. It is never reused. */
  fault?: string;
}

/** The sums of one model's finished rows. */
export interface ModelTotal {
  model: string;
  builds: number;
  /** Rows with a `fault`, which are in none of the other figures. */
  unfinished: number;
  tasks: Record<TaskResult['status'], number>;
  /** How many verdicts are `working`. */
  working: number;
  /** How many verdicts agree with the tasks, and how many do not. */
  agreements: number;
  disagreements: number;
  builder: EvalRow['builder'];
  judge: EvalRow['judge'];
}

export interface EvalResult {
  /** The id of the model that judged the tasks. */
  judge: string;
  /** By case, and then by model. A build that never began has none. */
  rows: EvalRow[];
  totals: ModelTotal[];
  /** By the builders and the judge, in all the rows. */
  spent: EvalSpend;
  /** Why it stopped before every build was done. With `judge`, the judge's model failed on two builds in a row. */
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

/** Reads a row that was saved as JSON. It gives nothing for any other text, such as a row that was cut short. */
export function parseRow(json: string): EvalRow | undefined {
  try {
    return rowSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
