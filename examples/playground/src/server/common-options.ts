import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const MODEL_USAGE = `  --model ID            the model, in place of the provider's default
  --base-url URL        an OpenAI-compatible endpoint, such as Ollama. Its key, if any, goes in MODEL_API_KEY
  --context-window N    the model's window in tokens, if it is not a well-known one`;

export const COMMON_USAGE: string = `${MODEL_USAGE}
  --browser PATH|none   the Chromium or Chrome that runs the app's pages. Default: one that is found
  --isolation none      run generated code without bubblewrap, with your own rights
  --root FOLDER         where projects are kept. Default ~/.buildloop`;

type Flag = 'model' | 'base-url' | 'context-window' | 'browser' | 'isolation' | 'root';

/** For `parseArgs`. */
export const COMMON_FLAGS: Record<Flag, { type: 'string' }> = {
  model: { type: 'string' },
  'base-url': { type: 'string' },
  'context-window': { type: 'string' },
  browser: { type: 'string' },
  isolation: { type: 'string' },
  root: { type: 'string' },
};

export type Isolation = 'bubblewrap' | 'none';

/** What a model's settings are called. A command that takes a second model gives that one other names. */
export interface ModelNames {
  model: string;
  baseURL: string;
  contextWindow: string;
  /** The variable that holds an endpoint's key. */
  apiKey: string;
}

export const MODEL_NAMES: ModelNames = {
  model: '--model',
  baseURL: '--base-url',
  contextWindow: '--context-window',
  apiKey: 'MODEL_API_KEY',
};

export interface ModelOptions {
  model?: string;
  baseUrl?: string;
  contextWindow?: number;
}

/** The options that the playground and the terminal example both take. */
export interface CommonOptions extends ModelOptions {
  browser?: string;
  isolation?: Isolation;
  root: string;
}

export function modelOptions(values: Partial<Record<Flag, string>>, names: ModelNames = MODEL_NAMES): ModelOptions {
  const { model, 'base-url': baseUrl, 'context-window': window } = values;
  if (baseUrl !== undefined && !(/^https?:\/\//.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new Error(
      `${names.baseURL} must be an http or https URL, such as http://localhost:11434/v1, not "${baseUrl}".`,
    );
  }
  if (baseUrl && /^https?:\/\/[^/?#]*@/.test(baseUrl)) {
    throw new Error(`${names.baseURL} must hold no name or password. Put the key in ${names.apiKey}.`);
  }
  if (window !== undefined && !/^[1-9]\d*$/.test(window)) {
    throw new Error(`${names.contextWindow} must be a whole number of tokens, not "${window}".`);
  }
  return { model, baseUrl, contextWindow: window === undefined ? undefined : Number(window) };
}

export function commonOptions(values: Partial<Record<Flag, string>>): CommonOptions {
  const { browser, isolation, root } = values;
  return {
    ...modelOptions(values),
    browser,
    isolation: oneOf('isolation', isolation, ['bubblewrap', 'none']),
    root: root ? fromCaller(root) : join(homedir(), '.buildloop'),
  };
}

/** npm runs a script in the package's folder, wherever it was called from. */
export function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

export function oneOf<Choice extends string>(
  name: string,
  value: string | undefined,
  choices: Choice[],
): Choice | undefined {
  if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
  throw new Error(`--${name} must be ${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}, not "${value}".`);
}
