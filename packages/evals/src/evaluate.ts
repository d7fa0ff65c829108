import { createHash } from 'node:crypto';
import { browserCheck } from '@buildloop/browser-check';
import {
  BuildloopError,
  type Device,
  type Gate,
  type ModelProvider,
  mobileProject,
  Orchestrator,
  webProject,
} from '@buildloop/core';
import { Purse } from './budget.js';
import type { EvalCase } from './cases.js';
import { type BuildProgress, checkOptions, type EvaluateOptions } from './options.js';
import { type EvalResult, type EvalRow, spendOf, spentOn, totalOf } from './results.js';
import { Trial } from './trial.js';

/** Enough to sign two people up and have them deal with each other, with some wrong guesses. */
const DEFAULT_MAX_JUDGE_TURNS = 12;
/** In a row. With a wrong key for the judge, every build would be paid for and lost. */
const MAX_JUDGE_FAILURES = 2;

/**
 * Builds each case with each model, and has a judge model try the case's tasks in a browser. Builds run one at a time.
 * A build that fails still produces a row, and the evaluation continues.
 *
 * When the evaluation ends, the sandbox provider, the browser and everything else that `Orchestrator.close()` closes
 * are closed.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { evaluate } from '@buildloop/evals';
 *
 * const tasks = [{ task: 'Add the book Emma, then reload.', expected: 'Emma is listed.' }];
 * const { rows, totals } = await evaluate({
 *   cases: [{ name: 'books', prompts: ['A reading list that remembers my books'], tasks }],
 *   models: [models.default],
 *   judge: models.default,
 *   sandbox,
 * });
 * ```
 */
export async function evaluate(options: EvaluateOptions): Promise<EvalResult> {
  checkOptions(options);
  const {
    cases,
    models,
    judge,
    browser = browserCheck(),
    maxJudgeTurns = DEFAULT_MAX_JUDGE_TURNS,
    budget = {},
    previous = [],
    variant: _variant,
    signal = new AbortController().signal,
    onProgress,
    ...engine
  } = options;
  const { stallTimeoutMs, retry, onError = () => {} } = engine;
  const purse = new Purse(budget, [...models, judge]);
  // By case first, so that an evaluation which stops early has still compared its models.
  const builds = cases.flatMap((evalCase) =>
    models.map((model) => {
      const key = keyOf(evalCase, model, { ...options, maxJudgeTurns });
      const reused = previous.findLast((row) => row.key === key && !row.fault);
      return { key, evalCase, model: model.id, device: deviceOf(evalCase, options), reused };
    }),
  );
  purse.add(spentOn(builds.flatMap(({ reused }) => reused ?? [])));

  const builder = new Orchestrator({
    // A preview must outlast a slow judge. Each is stopped with its project.
    idleTimeoutMs: Number.POSITIVE_INFINITY,
    ...engine,
    browser,
    models: { default: models[0] as ModelProvider, available: models.slice(1) },
    gates: [evaluationGate(purse), ...(engine.gates ?? [])],
    // Nobody is there: the model is told to choose for itself, and a call that needs approval is refused.
    questionTimeoutMs: 0,
  });
  const rows: EvalRow[] = [];
  let judgeFailures = 0;
  function reasonToStop(): EvalResult['stopped'] {
    if (signal.aborted) return 'aborted';
    if (purse.refusal()) return 'budget';
    return judgeFailures >= MAX_JUDGE_FAILURES ? 'judge' : undefined;
  }
  try {
    for (const [index, { reused, ...build }] of builds.entries()) {
      if (!reused && reasonToStop()) continue;
      const where = { case: build.evalCase.name, model: build.model, index: index + 1, total: builds.length };
      const tell = async (progress: BuildProgress): Promise<unknown> => onProgress?.({ ...where, ...progress });
      if (reused) {
        rows.push(reused);
        await tell({ type: 'row', row: reused, isReused: true });
        continue;
      }
      const trial = new Trial({
        ...{ ...build, builder, browser, purse, signal, onError },
        judge: { models: { default: judge }, maxTurns: maxJudgeTurns, stallTimeoutMs, retry },
        report: (progress) => void tell(progress).catch(onError),
      });
      const { row, source } = await trial.run();
      if (trial.hasJudgeFailed !== undefined) judgeFailures = trial.hasJudgeFailed ? judgeFailures + 1 : 0;
      rows.push(row);
      await tell({ type: 'row', row, isReused: false, source });
    }
  } finally {
    await builder.close().catch(onError);
  }

  const isCutShort = rows.length < builds.length || rows.some(({ fault }) => fault);
  const stopped = isCutShort && reasonToStop();
  return {
    judge: judge.id,
    rows,
    totals: models.map(({ id }) => totalOf(id, rows)),
    spent: spentOn(rows),
    ...(stopped && { stopped }),
  };
}

/** Keeps a build to its own model, and to the budget. */
function evaluationGate(purse: Purse): Gate {
  return {
    check({ action, usage }) {
      if (action === 'use_model') return { allow: false, reason: 'Each build has one model.' };
      const reason = action === 'model_call' && purse.refusal(spendOf(usage.run));
      return reason ? { allow: false, code: 'over_budget', reason } : { allow: true };
    },
  };
}

function deviceOf({ name, type = 'web' }: EvalCase, { projectTypes = [] }: EvaluateOptions): Device {
  const known = [...projectTypes, webProject, mobileProject].find((each) => each.name === type);
  if (!known)
    throw new BuildloopError(
      'invalid_input',
      `The case "${name}" has the type "${type}", which is not a known project type. Use web, mobile or a name from projectTypes.`,
    );
  return known.device;
}

function keyOf(
  { name, prompts, tasks, type = 'web' }: EvalCase,
  model: ModelProvider,
  options: EvaluateOptions,
): string {
  const { judge, maxJudgeTurns, instructions, maxTurns, checks, variant } = options;
  const facts = [
    [name, type, prompts, tasks.map(({ task, expected }) => [task, expected])],
    [model, judge].map(({ id, provider, contextWindow }) => [id, provider, contextWindow]),
    [maxJudgeTurns, instructions?.toString(), maxTurns, checks, variant],
  ];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 16);
}
