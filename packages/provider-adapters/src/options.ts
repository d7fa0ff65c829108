import { BuildloopError } from '@buildloop/core';

/** A model's prices, in US dollars per million tokens. */
export interface Price {
  /** The price of input tokens that are neither read from the prompt cache nor written to it. */
  input: number;
  /** The price of output tokens, including reasoning tokens. */
  output: number;
  /**
   * The price of input tokens that are read from the prompt cache.
   *
   * @defaultValue The `input` price
   */
  cacheRead?: number;
  /**
   * The price of input tokens that are written to the prompt cache.
   *
   * @defaultValue The `input` price
   */
  cacheWrite?: number;
  /**
   * The price of input tokens that are written to Anthropic's one-hour cache.
   *
   * @defaultValue The `cacheWrite` price
   */
  hourCacheWrite?: number;
}

/**
 * The names that errors and warnings use for a model's settings. Use the names that your program's users know, such as
 * an environment variable or a command-line flag.
 */
export interface SettingNames {
  /** The name of the API key setting, such as `MODEL_API_KEY`. */
  apiKey?: string;
  /** The name of the base URL setting, such as `--base-url`. */
  baseURL?: string;
  /** The name of the setting that selects the model, such as `--model`. */
  model?: string;
  /** The name of the context window setting, such as `--context-window`. */
  contextWindow?: string;
}

/** Options that both `fromAiSdk()` and `chatCompletions()` accept. */
export interface ModelOptions {
  /**
   * The id that identifies the model in events, in the history and in `send({ model })`.
   *
   * @defaultValue The provider's id for the model
   */
  id?: string;
  /**
   * The size of the model's context window, in tokens.
   *
   * @defaultValue The model's known context window, or `128_000` with a warning if the model is unknown
   */
  contextWindow?: number;
  /**
   * The prices from which `usage.costUsd` is calculated. If no price is set or known, usage has no cost.
   *
   * @defaultValue The model's list price, if known
   *
   * @remarks If this option is not set, `chatCompletions()` prefers the cost that the server reports for a call.
   */
  price?: Price;
  /**
   * The maximum number of tokens in one reply. The limit is lowered when less room is left in the context window.
   *
   * @defaultValue The provider's limit
   */
  maxOutputTokens?: number;
  /**
   * Which earlier reasoning is sent back to the model. `'own'` sends the reasoning that this model wrote. `'always'`
   * also adds blank reasoning to each reply that has none, which some models require. `'never'` sends no reasoning.
   *
   * @defaultValue `'own'`, or `'always'` for DeepSeek and Kimi models over Chat Completions or a gateway
   *
   * @remarks On Groq, the default is `'own'` for every model.
   */
  sendReasoning?: 'own' | 'always' | 'never';
  /**
   * Whether a reply without a finish reason counts as interrupted. Set this to `false` for a server that ends complete
   * replies with only `[DONE]`.
   *
   * @defaultValue `true`
   *
   * @remarks With `false`, a reply also counts as complete if a proxy truncates it and closes the connection cleanly.
   */
  requireFinishReason?: boolean;
  /**
   * Whether a call fails if the server's token count shows that the server truncated the prompt. Set this to `false`
   * for a server that reports far fewer tokens than it reads.
   *
   * @defaultValue `true`
   */
  requireWholePrompt?: boolean;
  /**
   * Whether to request prompt caching, with cache breakpoints for Claude and a prompt cache key for OpenAI.
   *
   * @defaultValue `true`
   */
  cache?: boolean;
  /**
   * The names that errors and warnings use for the model's settings, instead of the names of these options. Set this if
   * your program reads its settings from flags or environment variables.
   */
  settingNames?: SettingNames;
  /**
   * Called if the model's context window is unknown, and once for each distinct warning from the provider.
   *
   * @defaultValue `process.emitWarning`
   */
  onWarning?: (message: string) => void;
}

/** Options for `fromAiSdk()`. */
export interface FromAiSdkOptions extends ModelOptions {
  /**
   * The model's reasoning effort. This option needs a provider package for AI SDK 7. With an older package, the option
   * is ignored with a warning.
   *
   * @defaultValue The provider's default
   */
  reasoning?: 'provider-default' | 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /**
   * The AI SDK's `providerOptions` to send with each call, such as `{ anthropic: { effort: 'low' } }`. Calls to
   * OpenAI's Responses API have `store: false` unless you set `store` here.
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
