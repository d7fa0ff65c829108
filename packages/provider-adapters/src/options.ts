import { BuildloopError } from '@buildloop/core';

/** In US dollars per million tokens. */
export interface Price {
  /** For input that is neither read from the cache nor written to it. */
  input: number;
  /** For output, reasoning included. */
  output: number;
  /** For input that is read from the cache. Default: `input`. */
  cacheRead?: number;
  /** For input that is written to the cache. Default: `input`. */
  cacheWrite?: number;
  /** For input that is written to Anthropic's one-hour cache. Default: `cacheWrite`. */
  hourCacheWrite?: number;
}

/** Where a model's settings come from, in the words that advice should use, such as `MODEL_API_KEY` or `--base-url`. */
export interface SettingNames {
  apiKey?: string;
  baseURL?: string;
  model?: string;
  contextWindow?: string;
}

/** What every kind of model takes. */
export interface ModelOptions {
  /** The name in events and history, and for `send({ model })`. Default: the model's own id. */
  id?: string;
  /** In tokens. Default: the model's known window, or else 128,000 with a warning. */
  contextWindow?: number;
  /** What `usage.costUsd` is worked out from. Default: the model's list price. With neither, there is no cost. */
  price?: Price;
  /** The most tokens in one reply. Default: the provider's own limit. It is lowered to fit the window. */
  maxOutputTokens?: number;
  /**
   * What reasoning goes back to the model. `own`: what it wrote itself. `always`: that, and a blank one with any
   * reply that has none. `never`: none. Default: `always` for DeepSeek and Kimi models, and otherwise `own`.
   */
  sendReasoning?: 'own' | 'always' | 'never';
  /**
   * Set it to `false` for a server that ends whole replies with only `[DONE]`. A reply that a proxy cuts short and
   * closes cleanly then passes for whole too. Default: `true`.
   */
  requireFinishReason?: boolean;
  /** Set it to `false` for a server that counts far fewer tokens than it reads. Default: `true`. */
  requireWholePrompt?: boolean;
  /** Whether to set Claude's cache marks and OpenAI's cache key. Default: `true`. */
  cache?: boolean;
  /** For a program that takes its settings from flags or variables. Errors and warnings then name these and no options. */
  settingNames?: SettingNames;
  /** Told of an unknown window, and of each of the provider's warnings once. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

export interface FromAiSdkOptions extends ModelOptions {
  /** How hard the model thinks. It needs a provider package for AI SDK 7. Default: the provider's. */
  reasoning?: 'provider-default' | 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /**
   * The AI SDK's `providerOptions`, sent with each call, such as `{ anthropic: { effort: 'low' } }`.
   * OpenAI's Responses API gets `store: false` unless you set it.
   */
  providerOptions?: Record<string, Record<string, unknown>>;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) > 0;
const isRate = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;
const isPrice = (value: unknown): boolean =>
  isObject(value) &&
  [value.input, value.output].every(isRate) &&
  [value.cacheRead, value.cacheWrite, value.hourCacheWrite].every((rate) => rate === undefined || isRate(rate));

export type Rule = [test: (value: unknown) => boolean, expected: string, isRequired?: true];

const oneOf = (...values: unknown[]): Rule => [(value) => values.includes(value), `one of ${values.join(', ')}`];

export const NOT_BLANK: Rule = [(value) => typeof value === 'string' && /\S/.test(value), 'a string that is not blank'];
export const A_FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];

export const MODEL_RULES: Record<keyof ModelOptions, Rule> = {
  id: NOT_BLANK,
  contextWindow: [isCount, 'a whole number of tokens above 0'],
  price: [
    isPrice,
    '{ input, output, cacheRead?, cacheWrite?, hourCacheWrite? }, each 0 or more US dollars per million tokens',
  ],
  maxOutputTokens: [isCount, 'a whole number of tokens above 0'],
  sendReasoning: oneOf('own', 'always', 'never'),
  requireFinishReason: oneOf(true, false),
  requireWholePrompt: oneOf(true, false),
  cache: oneOf(true, false),
  settingNames: [(value) => isObject(value) && Object.values(value).every(NOT_BLANK[0]), 'an object of names'],
  onWarning: A_FUNCTION,
};

export const AI_SDK_RULES: Record<keyof FromAiSdkOptions, Rule> = {
  ...MODEL_RULES,
  reasoning: oneOf('provider-default', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'),
  providerOptions: [(value) => isObject(value) && Object.values(value).every(isObject), 'an object for each provider'],
};

/** Throws `invalid_input` with the name of the option that is wrong. */
export function checkOptions(what: string, rules: Record<string, Rule>, options: unknown): void {
  const invalid = (problem: string) => new BuildloopError('invalid_input', `Invalid input to ${what}. ${problem}`);
  if (!isObject(options)) throw invalid('options: must be an object');
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(rules, name));
  if (unknown) throw invalid(`${unknown}: is not one of its options, which are ${Object.keys(rules).join(', ')}`);
  for (const [name, [test, expected, isRequired]] of Object.entries(rules)) {
    if ((isRequired || options[name] !== undefined) && !test(options[name]))
      throw invalid(`${name}: must be ${expected}`);
  }
}
