import type { BrowserCheck } from '@buildloop/browser-check';
import { BuildloopError, type ModelProvider, type OrchestratorOptions } from '@buildloop/core';
import { z } from 'zod';
import type { EvalBudget } from './budget.js';
import { caseSchema, type EvalCase, problemsIn } from './cases.js';
import { type EvalRow, rowSchema, type TaskResult } from './results.js';

/** What is happening to one build. `index` counts from 1 to `total`. */
export type EvalProgress = { case: string; model: string; index: number; total: number } & BuildProgress;

export type BuildProgress =
  | { type: 'preparing' }
  /** The builder has been sent a prompt, or has ended a turn. Both count from 1. */
  | { type: 'prompt'; prompt: number; prompts: number }
  | { type: 'turn'; turn: number; tools: string[] }
  | { type: 'judging'; task: number; tasks: number }
  | { type: 'judged'; task: number; result: TaskResult }
  /** `source` is a zip of the app's files. A row from `previous` has none. */
  | { type: 'row'; row: EvalRow; isReused: boolean; source?: Uint8Array };

export interface EvaluateOptions extends Omit<OrchestratorOptions, 'models' | 'browser' | 'questionTimeoutMs'> {
  cases: readonly EvalCase[];
  /** Each builds every case, with no failover or routing to another. Their ids must differ. */
  models: readonly ModelProvider[];
  /** Tries each task in the browser. `stallTimeoutMs` and `retry` hold for it too. */
  judge: ModelProvider;
  /** For the engine's checks and for the judge. Default: `browserCheck()`. */
  browser?: BrowserCheck;
  /** The most turns that the judge has for one task. Default 12. */
  maxJudgeTurns?: number;
  /** Reused rows count toward it. */
  budget?: EvalBudget;
  /** Rows of an earlier evaluation. A finished one with the same `key` is reused, and its build is not made again. */
  previous?: readonly EvalRow[];
  /** Goes into each row's `key`. Change it with whatever else changes a build, such as your tools or an endpoint. */
  variant?: string;
  /** Stops the evaluation, which then resolves with the rows so far. */
  signal?: AbortSignal;
  /** A `row` is awaited, so that it can be saved before the next build. What it throws for one ends the evaluation. */
  onProgress?(progress: EvalProgress): unknown;
}

const has = (method: string, what: string) =>
  z.custom<Record<string, unknown>>((value) => typeof Object(value)[method] === 'function', `must be ${what}`);
const model = has('stream', 'a model, such as fromAiSdk(…)');
const differIn = (field: string) => (items: object[]) =>
  new Set(items.map((item) => Reflect.get(item, field))).size === items.length;

// The orchestrator checks the rest, and refuses what it does not know.
const optionsSchema = z.object({
  cases: z.array(caseSchema).min(1, 'must not be empty').refine(differIn('name'), 'must each have a name of its own'),
  models: z
    .array(model, 'must be a list of models')
    .min(1, 'must not be empty')
    .refine(differIn('id'), 'must each have an id of its own'),
  judge: model,
  browser: has('session', 'a browserCheck()').optional(),
  maxJudgeTurns: z.int().min(1).optional(),
  budget: z.strictObject({ usd: z.number().positive(), tokens: z.number().positive() }).partial().optional(),
  previous: z.array(rowSchema).optional(),
  variant: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.function().optional(),
});

export function checkOptions(options: EvaluateOptions): void {
  const { error } = optionsSchema.safeParse(options);
  if (error) throw new BuildloopError('invalid_input', `Invalid input to evaluate(). ${problemsIn(error)}.`);
}
