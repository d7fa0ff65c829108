import { posix } from 'node:path';

/** Programs whose arguments are another command, each with its options that take a value. */
const LAUNCHERS = new Map(
  Object.entries({
    npx: ['-p', '--package', '--prefix'],
    pnpx: [],
    bunx: ['-p', '--package'],
    corepack: [],
    env: ['-u', '-C'],
    'cross-env': [],
    nohup: [],
    setsid: [],
    exec: ['-a'],
    command: [],
    time: [],
    timeout: ['-s', '--signal', '-k', '--kill-after'],
    nice: ['-n'],
    sudo: ['-u'],
    stdbuf: ['-i', '-o', '-e'],
  }),
);
const FOLDER_OPTIONS = ['--prefix', '-C', '--dir', '--cwd', '--filter', '-F', '--workspace', '--package', '--loglevel'];
const PACKAGE_MANAGERS = new Map(
  Object.entries({
    npm: [...FOLDER_OPTIONS, '-w'],
    pnpm: FOLDER_OPTIONS,
    yarn: [...FOLDER_OPTIONS, 'workspace'],
    bun: FOLDER_OPTIONS,
  }),
);
const RUN_VERBS = new Set(['run', 'run-script', 'exec', 'dlx', 'x', 'workspace']);
const DEV_SCRIPTS = new Set(['dev', 'start', 'serve', 'web', 'ios', 'android']);
const VITE_TASKS = new Set(['build', 'preview', 'optimize']);
/** The tasks with which other programs serve. An empty one means that they do so when given none. */
const SERVING_TASKS = new Map(
  Object.entries({
    expo: ['start', ''],
    'expo-cli': ['start'],
    next: ['dev', ''],
    astro: ['dev'],
    nuxt: ['dev'],
    'react-scripts': ['start'],
    webpack: ['serve'],
  }),
);
const QUESTIONS = new Set(['--version', '-v', '--help', '-h']);
/** Programs that kill by name, or find the ids to kill. */
const BY_NAME = new Set(['pkill', 'killall', 'pgrep', 'pidof']);
/** Names that the dev server goes by. In a sandbox without isolation, `node` is the engine too. */
const SERVER_PROCESS = /^(?:node|npm)(?:\.\*|$)|\b(?:vite|expo|metro|npm run dev|npm start)\b/;
/** No real command has more, and each one costs a pass over the words. */
const MAX_LAUNCHERS = 10;

/** The index of the word that names the real program, after launchers such as `nohup` and `npx`. */
export function programIndex(words: string[]): number {
  let index = 0;
  for (let count = 0; count < MAX_LAUNCHERS; count++) {
    const program = programName(words[index]);
    const valueOptions = LAUNCHERS.get(program);
    if (!valueOptions || (program === 'command' && /^-[vV]$/.test(words[index + 1] ?? ''))) break;
    index = nextOperand(words, index + 1, valueOptions);
  }
  return index;
}

/** `./node_modules/.bin/vite`, `vite.js` and `vite@latest` are all `vite`. */
export function programName(word = ''): string {
  return posix.basename(word).replace(/(?:\.js|@.*)$/s, '');
}

/** Whether a command, given from its program on, starts a dev server or kills one by name. */
export function controlsDevServer([first, ...args]: string[]): boolean {
  const program = programName(first);
  if (BY_NAME.has(program)) return args.some((arg) => SERVER_PROCESS.test(arg));
  if (args.some((arg) => QUESTIONS.has(arg))) return false;

  if (program === 'node') {
    const [script = '', ...rest] = args.slice(nextOperand(args, 0, []));
    if (args.includes('--run')) return DEV_SCRIPTS.has(script);
    return script.includes('node_modules/') && serves([script, ...rest]);
  }
  const valueOptions = PACKAGE_MANAGERS.get(program);
  if (!valueOptions) return serves([program, ...args]);

  let index = nextOperand(args, 0, valueOptions);
  while (RUN_VERBS.has(args[index] ?? '')) index = nextOperand(args, index + 1, valueOptions);
  return DEV_SCRIPTS.has(args[index] ?? '') || serves(args.slice(index));
}

function serves([first, ...args]: string[]): boolean {
  const program = programName(first);
  if (program === 'vite') return !args.some((arg) => VITE_TASKS.has(arg));
  return SERVING_TASKS.get(program)?.includes(args[nextOperand(args, 0, [])] ?? '') ?? false;
}

/** Skips what stands between a launcher and its command: options, their values, variables and a duration. */
function nextOperand(words: string[], from: number, valueOptions: string[]): number {
  const isSetting = (index: number): boolean =>
    /^(?:-|\w+=|[\d.]+[smh]?$)/.test(words[index] as string) || valueOptions.includes(words[index - 1] ?? '');
  let index = from;
  while (index < words.length && isSetting(index)) index++;
  return index;
}
