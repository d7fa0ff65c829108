import { A_FUNCTION, isObject, MODEL_RULES, type ModelOptions, NOT_BLANK, type Rule } from '../options.js';

export interface ChatCompletionsOptions extends ModelOptions {
  /** All that comes before `/chat/completions`, such as `http://localhost:11434/v1`. A query is kept. */
  baseURL: string;
  /** The server's name for the model. */
  model: string;
  /** Sent as a bearer token. */
  apiKey?: string;
  /** Sent with each request. */
  headers?: Record<string, string>;
  /** More fields for each request, such as `{ temperature: 0.2 }`. One that is `undefined` takes ours out. */
  body?: Record<string, unknown>;
  /** Default: the global one. */
  fetch?: typeof fetch;
}

/** `fetch` refuses an address with a password, in words that quote it. */
function isBaseUrl(value: unknown): boolean {
  const url = typeof value === 'string' ? URL.parse(value) : null;
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

const isText = (value: unknown): boolean => typeof value === 'string';

export const RULES: Record<keyof ChatCompletionsOptions, Rule> = {
  baseURL: [isBaseUrl, 'an http or https address with no password, such as http://localhost:11434/v1', true],
  model: [NOT_BLANK[0], "the server's name for the model", true],
  apiKey: [isText, 'a string'],
  headers: [(value) => isObject(value) && Object.values(value).every(isText), 'an object of strings'],
  body: [isObject, 'an object'],
  fetch: A_FUNCTION,
  ...MODEL_RULES,
};
