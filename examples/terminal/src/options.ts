import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Setup } from './setup.js';

export const USAGE = `Usage: npm start -- ["what to build"] [options]

  --new                 ask what to build, in place of reopening the last project
  --type web|mobile     a Vite app, the default, or an Expo one
  --template URL        a git repository to start from, and with --ref NAME its branch, tag or commit
  --sandbox NAME        where generated code runs: local, the default, docker or e2b
  --image NAME          the image that docker or e2b starts from
  --install-network N   the Docker network of a template's install, such as host
  --model ID            the model, in place of the provider's default
  --base-url URL        an OpenAI-compatible endpoint, such as Ollama. Its key, if any, goes in MODEL_API_KEY
  --context-window N    the model's window in tokens, if it is not a well-known one
  --browser PATH|none   the Chromium or Chrome that runs the app's pages. Default: one that is found
  --isolation none      run generated code without bubblewrap, with your own rights
  --root FOLDER         where projects are kept. Default ~/.buildloop`;

export interface Options {
  prompt?: string;
  startNew: boolean;
  model?: string;
  baseUrl?: string;
  contextWindow?: number;
  browser?: string;
  isolation?: 'bubblewrap' | 'none';
  /** Only the options that were given. */
  setup: Setup;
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
      type: text,
      template: text,
      ref: text,
      sandbox: text,
      image: text,
      'install-network': text,
      model: text,
      'base-url': text,
      'context-window': text,
      browser: text,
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
  const setup: Setup = {
    type: oneOf('type', values.type, ['web', 'mobile']),
    template: values.template?.startsWith('.') ? fromCaller(values.template) : values.template,
    ref: values.ref,
    sandbox: oneOf('sandbox', values.sandbox, ['local', 'docker', 'e2b']),
    image: values.image,
    installNetwork: values['install-network'],
  };
  if (setup.ref !== undefined && setup.template === undefined) throw new Error('--ref needs --template.');
  if (setup.image && (setup.sandbox ?? 'local') === 'local') throw new Error('--image needs --sandbox docker or e2b.');
  if (setup.installNetwork && setup.sandbox !== 'docker') throw new Error('--install-network needs --sandbox docker.');
  return {
    prompt: positionals.join(' ').trim() || undefined,
    startNew: values.new ?? false,
    model,
    baseUrl,
    contextWindow: window === undefined ? undefined : Number(window),
    browser: values.browser,
    isolation: oneOf('isolation', isolation, ['bubblewrap', 'none']),
    setup: Object.fromEntries(Object.entries(setup).filter(([, value]) => value !== undefined)),
    root: root ? fromCaller(root) : join(homedir(), '.buildloop'),
    help,
  };
}

/** npm runs a script in the package's folder, wherever it was called from. */
function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

function oneOf<Choice extends string>(name: string, value: string | undefined, choices: Choice[]): Choice | undefined {
  if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
  throw new Error(`--${name} must be ${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}, not "${value}".`);
}
