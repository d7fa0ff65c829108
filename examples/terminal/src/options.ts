import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

export const USAGE = `Usage: npm start -- ["what to build"] [options]

  --new                 ask what to build, in place of reopening the last project
  --model ID            the model, in place of the provider's default
  --base-url URL        an OpenAI-compatible endpoint, such as Ollama. Its key, if any, goes in MODEL_API_KEY
  --context-window N    the model's window in tokens, if it is not a well-known one
  --isolation none      run generated code without bubblewrap, with your own rights
  --root FOLDER         where projects are kept. Default ~/.buildloop`;

export interface Options {
  prompt?: string;
  startNew: boolean;
  model?: string;
  baseUrl?: string;
  contextWindow?: number;
  isolation?: 'bubblewrap' | 'none';
  root: string;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      new: { type: 'boolean' },
      model: text,
      'base-url': text,
      'context-window': text,
      isolation: text,
      root: text,
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { model, 'base-url': baseUrl, 'context-window': window, isolation, root, help = false } = values;
  if (baseUrl !== undefined && !(/^https?:\/\//.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new Error(`--base-url must be an http or https URL, such as http://localhost:11434/v1, not "${baseUrl}".`);
  }
  if (window !== undefined && !/^[1-9]\d*$/.test(window)) {
    throw new Error(`--context-window must be a whole number of tokens, not "${window}".`);
  }
  if (isolation !== undefined && isolation !== 'bubblewrap' && isolation !== 'none') {
    throw new Error(`--isolation must be bubblewrap or none, not "${isolation}".`);
  }
  return {
    prompt: positionals.join(' ').trim() || undefined,
    startNew: values.new ?? false,
    model,
    baseUrl,
    contextWindow: window === undefined ? undefined : Number(window),
    isolation,
    root: root ? resolve(root) : join(homedir(), '.buildloop'),
    help,
  };
}
