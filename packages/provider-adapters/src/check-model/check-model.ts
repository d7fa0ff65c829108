import { BuildloopError, builtinTools, type ModelProvider, type Tool, type Usage } from '@buildloop/core';
import { A_FUNCTION, checkOptions, type Rule } from '../options.js';
import * as findings from './findings.js';
import { type Trial, Trials } from './trials.js';

const NAMES = [
  'tools',
  'parallel_calls',
  'second_turn',
  'long_file',
  'streaming',
  'image',
  'usage',
  'cache',
  'window',
] as const;

/** The result of one of the checks that `checkModel()` runs. */
export interface ModelCheck extends findings.Finding {
  /** The capability that was checked. */
  name: (typeof NAMES)[number];
}

/** The result of `checkModel()`. */
export interface ModelReport {
  /** `true` if no check has the status `fail`. */
  ok: boolean;
  /** The result of each check, in the order in which the checks ran. */
  checks: ModelCheck[];
  /** The tokens and cost of the calls that `checkModel()` made. */
  usage: Usage;
}

/** Options for `checkModel()`. */
export interface CheckModelOptions {
  /**
   * Custom tools to offer to the model with the built-in tools, to check that the provider accepts their schemas. The
   * tools are never run.
   */
  tools?: readonly Tool[];
  /** Called with the result of each check as soon as the result is known. */
  onCheck?(check: ModelCheck): void;
  /** Cancels the model calls when aborted. */
  signal?: AbortSignal;
}

const RULES: Record<keyof CheckModelOptions, Rule> = {
  tools: [Array.isArray, 'an array of tools'],
  onCheck: A_FUNCTION,
  signal: [(value) => value instanceof AbortSignal, 'an AbortSignal'],
};

/**
 * Tests whether a model and its endpoint can build apps, by making four or five real model calls. A failed check
 * appears in the report and is not thrown.
 *
 * @throws `invalid_input` if the model or an option is invalid.
 *
 * @example
 * ```ts
 * import { anthropic } from '@ai-sdk/anthropic';
 * import { checkModel, fromAiSdk } from '@buildloop/provider-adapters';
 *
 * const { checks } = await checkModel(fromAiSdk(anthropic('claude-sonnet-5-5')));
 * for (const { name, status, message } of checks) console.log(name, status, message);
 * ```
 */
export async function checkModel(model: ModelProvider, options: CheckModelOptions = {}): Promise<ModelReport> {
  if (typeof model?.stream !== 'function') {
    throw new BuildloopError('invalid_input', 'checkModel takes a ModelProvider. Wrap an AI SDK model in fromAiSdk().');
  }
  checkOptions('checkModel', RULES, options);
  const tools = [
    ...new Map([...builtinTools, ...(options.tools ?? [])].map((tool) => [tool.spec.name, tool])).values(),
  ];
  const trials = new Trials(model, tools, options.signal);
  const checks: ModelCheck[] = [];
  const report = (name: ModelCheck['name'], finding: findings.Finding): void => {
    checks.push({ name, ...finding });
    options.onCheck?.({ name, ...finding });
  };

  const reading = await trials.readTwoFiles();
  const made = [reading];
  report('tools', findings.toolList(reading, tools.length));
  if (checks[0]?.status === 'fail') {
    for (const name of NAMES.slice(1))
      report(name, { status: 'skipped', message: 'Not checked, since the first check failed.' });
  } else {
    report('parallel_calls', findings.parallelCalls(reading));
    report('second_turn', findings.secondTurn(reading, Object.values(trials.codes)));
    const writing = await trials.writeLongFile();
    report('long_file', findings.longFile(writing));
    report('streaming', findings.streaming([reading, writing]));
    const looking = await trials.lookAtImage();
    report('image', findings.image(looking));
    made.push(writing, looking);
    report('usage', findings.usage(made, model));
    report('cache', findings.cache(made));
    report('window', findings.contextWindow(model));
  }
  return { ok: checks.every(({ status }) => status !== 'fail'), checks, usage: totalOf(made) };
}

function totalOf(trials: Trial[]): Usage {
  const sum = (key: Exclude<keyof Usage, 'estimated' | 'unpriced'>): number =>
    trials.reduce((total, { usage }) => total + (usage[key] ?? 0), 0);
  return {
    ...Object.assign({}, ...trials.map(({ usage }) => usage)),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
    ...(trials.some(({ usage }) => usage.costUsd !== undefined) && { costUsd: sum('costUsd') }),
  };
}
