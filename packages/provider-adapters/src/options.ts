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
}

export interface FromAiSdkOptions {
  /** The name in events and history, and for `send({ model })`. Default: the model's own id. */
  id?: string;
  /** In tokens. Default: the model's known window, or else 128,000 with a warning. */
  contextWindow?: number;
  /** What `usage.costUsd` is worked out from. Default: the model's list price. With neither, there is no cost. */
  price?: Price;
  /** The most tokens in one reply. Default: the provider package's own limit. Either is lowered to fit the window. */
  maxOutputTokens?: number;
  /** How hard the model thinks. It needs a provider package for AI SDK 7. Default: the provider's. */
  reasoning?: 'provider-default' | 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /**
   * What reasoning goes back to the model. `own`: what it wrote itself. `always`: that, and a blank one with any tool
   * calls that have none. `never`: none. Default: `always` for DeepSeek and Kimi models, and otherwise `own`.
   */
  sendReasoning?: 'own' | 'always' | 'never';
  /** Whether to set Anthropic's cache breakpoints and OpenAI's cache key. Default: `true`. */
  cache?: boolean;
  /**
   * Set it to `false` for a server that ends whole replies with only `[DONE]`. A reply that a proxy cuts short and
   * closes cleanly then passes for whole too. Default: `true`.
   */
  requireFinishReason?: boolean;
  /**
   * The AI SDK's `providerOptions`, sent with each call, such as `{ anthropic: { effort: 'low' } }`.
   * OpenAI's Responses API gets `store: false` unless you set it.
   */
  providerOptions?: Record<string, Record<string, unknown>>;
  /** Told of an unknown window, and of each of the provider's warnings once. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) > 0;
const isRate = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;
const isPrice = (value: unknown): boolean =>
  isObject(value) &&
  [value.input, value.output].every(isRate) &&
  [value.cacheRead, value.cacheWrite].every((rate) => rate === undefined || isRate(rate));

type Rule = [test: (value: unknown) => boolean, expected: string];

const oneOf = (...values: unknown[]): Rule => [(value) => values.includes(value), `one of ${values.join(', ')}`];

const RULES: Record<keyof FromAiSdkOptions, Rule> = {
  id: [(value) => typeof value === 'string' && /\S/.test(value), 'a string that is not blank'],
  contextWindow: [isCount, 'a whole number of tokens above 0'],
  price: [isPrice, '{ input, output, cacheRead?, cacheWrite? }, each 0 or more US dollars per million tokens'],
  maxOutputTokens: [isCount, 'a whole number of tokens above 0'],
  reasoning: oneOf('provider-default', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'),
  sendReasoning: oneOf('own', 'always', 'never'),
  cache: oneOf(true, false),
  requireFinishReason: oneOf(true, false),
  providerOptions: [(value) => isObject(value) && Object.values(value).every(isObject), 'an object for each provider'],
  onWarning: [(value) => typeof value === 'function', 'a function'],
};

/** Throws `invalid_input` with the name of the option that is wrong. */
export function checkOptions(options: unknown): void {
  const invalid = (problem: string) => new BuildloopError('invalid_input', `Invalid input to fromAiSdk. ${problem}`);
  if (!isObject(options)) throw invalid('options: must be an object');
  for (const [name, [test, expected]] of Object.entries(RULES)) {
    if (options[name] !== undefined && !test(options[name])) throw invalid(`${name}: must be ${expected}`);
  }
}
