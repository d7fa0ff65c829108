import { A_FUNCTION, isObject, MODEL_RULES, type ModelOptions, NOT_BLANK, type Rule } from '../options.js';

/** Options for `chatCompletions()`. */
export interface ChatCompletionsOptions extends ModelOptions {
  /**
   * The part of the server's URL before `/chat/completions`, such as `http://localhost:11434/v1`. A query string in the
   * URL is sent with each request.
   */
  baseURL: string;
  /** The server's name for the model, such as `qwen3-coder`. */
  model: string;
  /** The API key, which is sent as a bearer token in the `Authorization` header. */
  apiKey?: string;
  /** Extra HTTP headers to send with each request. */
  headers?: Record<string, string>;
  /**
   * Extra fields for the JSON body of each request, such as `{ temperature: 0.2 }`. To remove a field that Buildloop
   * sends, set the field to `undefined`.
   */
  body?: Record<string, unknown>;
  /**
   * A custom `fetch` function that makes the requests.
   *
   * @defaultValue The global `fetch`
   */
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
