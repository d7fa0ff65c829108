import { parseArgs } from 'node:util';
import {
  COMMON_FLAGS,
  COMMON_USAGE,
  type CommonOptions,
  commonOptions,
  fromCaller,
  oneOf,
} from '@buildloop/example-playground';
import type { Setup } from './setup.js';

export const HOW_TO_CONNECT = `To build with a real model, set one of ANTHROPIC_API_KEY, OPENAI_API_KEY and GOOGLE_GENERATIVE_AI_API_KEY:
  ANTHROPIC_API_KEY=… npm start -- "a recipe box"
Or name an OpenAI-compatible endpoint, such as Ollama:
  npm start -- "a recipe box" --base-url http://localhost:11434/v1 --model qwen3-coder`;

export const USAGE: string = `Usage: npm start -- ["what to build"] [options]

  --terminal            stay in the terminal when there is no prompt, in place of opening the playground
  --new                 ask what to build, in place of reopening the last project
  --type web|mobile     a Vite app, the default, or an Expo one
  --template URL        a git repository to start from, and with --ref NAME its branch, tag or commit
  --sandbox NAME        where generated code runs: local, the default, docker or e2b
  --image NAME          the image that docker or e2b starts from
  --install-network N   the Docker network of a template's install, such as host
${COMMON_USAGE}`;

export interface Options extends CommonOptions {
  prompt?: string;
  startNew: boolean;
  /** Only the options that were given. */
  setup: Setup;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...COMMON_FLAGS,
      terminal: { type: 'boolean' },
      new: { type: 'boolean' },
      type: text,
      template: text,
      ref: text,
      sandbox: text,
      image: text,
      'install-network': text,
      help: { type: 'boolean', short: 'h' },
    },
  });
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
    ...commonOptions(values),
    prompt: positionals.join(' ').trim() || undefined,
    startNew: values.new ?? false,
    setup: Object.fromEntries(Object.entries(setup).filter(([, value]) => value !== undefined)),
    help: values.help ?? false,
  };
}
