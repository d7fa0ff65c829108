import type { BrowserCheck } from '@buildloop/browser-check';
import { BuildloopError, type ModelProvider, type OrchestratorOptions } from '@buildloop/core';
import { z } from 'zod';
import type { EvalBudget } from './budget.js';
import { caseSchema, type EvalCase, problemsIn } from './cases.js';
import { type EvalRow, rowSchema, type TaskResult } from './results.js';

/**
 * A progress report that `evaluate()` passes to `onProgress`. Each report is about one build, which is one case built
 * by one model. `type` says what happened.
 */
export type EvalProgress = {
  /** The name of the case. */
  case: string;
  /** The id of the model that builds the app. */
  model: string;
  /** The position of this build in the evaluation, from 1 to `total`. */
  index: number;
  /** The number of builds in the evaluation. */
  total: number;
} & BuildProgress;

export type BuildProgress =
  /** The project is being created, and its preview is starting. */
  | { type: 'preparing' }
  /** A prompt is being sent to the model. `prompt` counts from 1 to `prompts`. */
  | { type: 'prompt'; prompt: number; prompts: number }
  /** The model has finished a turn, in which it called `tools`. `turn` counts from 1. */
  | { type: 'turn'; turn: number; tools: string[] }
  /** The judge is starting a task. `task` counts from 1 to `tasks`. */
  | { type: 'judging'; task: number; tasks: number }
  /** The judge has finished a task. */
  | { type: 'judged'; task: number; result: TaskResult }
  /** The build has ended. `source` is a zip of the app's files. A row reused from `previous` has no `source`. */
  | { type: 'row'; row: EvalRow; isReused: boolean; source?: Uint8Array };

/**
 * Options for `evaluate()`. The options of `Orchestrator` are accepted too, except `questionTimeoutMs`. `models` and
 * `browser` have different types here.
 */
export interface EvaluateOptions extends Omit<OrchestratorOptions, 'models' | 'browser' | 'questionTimeoutMs'> {
  /** The apps to build, and the tasks to try in each app. Each case must have a unique name. */
  cases: readonly EvalCase[];
  /**
   * The models to compare. Each model builds every case, with no failover or routing to another model. Each model must
   * have a unique id.
   */
  models: readonly ModelProvider[];
  /**
   * The model that tries each task in the browser and decides whether the task passed. The `stallTimeoutMs` and `retry`
   * options also apply to the judge.
   */
  judge: ModelProvider;
  /**
   * The browser that the engine's checks and the judge use.
   *
   * @defaultValue `browserCheck()`
   */
  browser?: BrowserCheck;
  /**
   * The maximum number of turns that the judge may use for one task.
   *
   * @defaultValue `12`
   */
  maxJudgeTurns?: number;
  /**
   * A spending limit for the whole evaluation. Rows that are reused from `previous` count toward the limit.
   *
   * @defaultValue No limit
   */
  budget?: EvalBudget;
  /**
   * The rows of an earlier evaluation to resume. If a finished row has the same `key` as a build, the row is reused and
   * the build is skipped.
   */
  previous?: readonly EvalRow[];
  /**
   * Any text to include in each row's `key`. Change the text when you change something that `evaluate()` cannot detect,
   * such as your tools or a model's endpoint, so that earlier rows are not reused.
   */
  variant?: string;
  /** Stops the evaluation when aborted. `evaluate()` then resolves with the rows so far. */
  signal?: AbortSignal;
  /**
   * Called for each prompt, turn, task and finished row. For a `row` report, `evaluate()` waits for the callback, so
   * you can save the row before the next build starts. If the callback throws for a `row`, `evaluate()` rejects.
   *
   * @remarks For other reports, the callback is not awaited, and its errors go to `onError`.
   */
  onProgress?(progress: EvalProgress): unknown;
}

const has = (method: string, what: string) =>
  z.custom<Record<string, unknown>>((value) => typeof Object(value)[method] === 'function', `must be ${what}`);
const model = has('stream', 'a model, such as fromAiSdk(…)');
const differIn = (field: string) => (items: object[]) =>
  new Set(items.map((item) => Reflect.get(item, field))).size === items.length;

// The orchestrator checks the rest, and refuses what it does not know.
const optionsSchema = z.object({
  cases: z.array(caseSchema).min(1, 'must not be empty').refine(differIn('name'), 'must have unique names'),
  models: z
    .array(model, 'must be a list of models')
    .min(1, 'must not be empty')
    .refine(differIn('id'), 'must have unique ids'),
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
