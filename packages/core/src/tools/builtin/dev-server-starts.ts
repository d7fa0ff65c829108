import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';

const PACKAGE_MANAGERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
/** Programs whose arguments are another command. */
const LAUNCHERS = new Set(
  'npx pnpx bunx node corepack env cross-env nohup setsid exec command time timeout nice sudo stdbuf'.split(' '),
);
const DEV_SCRIPTS = new Set(['dev', 'start', 'serve', 'web']);
const OPTIONS_WITH_VALUE = new Set(
  '--prefix -C --dir --cwd --filter -F --workspace -w --package -p --loglevel -s -k -n -u'.split(' '),
);
const VITE_TASKS = new Set(['build', 'preview', 'optimize']);
const QUESTIONS = new Set(['--version', '-v', '--help', '-h']);
/** Commands that are pointless without the start that they go with. */
const COMPANIONS = new Set(['cd', 'sleep', 'wait', 'disown', 'export']);

export interface DevServerStarts {
  count: number;
  /** The script with a no-op in place of each start. Absent if it does nothing else. */
  rest?: string;
}

/** Finds the commands in a Bash script that would start a dev server. Text in quotes and heredocs is not a command. */
export function findDevServerStarts(script: string): DevServerStarts {
  const starts: Command[] = [];
  let others = 0;
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command') {
      const words = wordsOf(node);
      if (startsDevServer(words)) return void starts.push(node);
      if (!COMPANIONS.has(words[0] ?? '')) others++;
      // Positions inside a substitution need not be the script's own.
      return;
    }
    forEachChild(node, visit);
  };
  visit(parse(script));

  const rest = starts.reduceRight((text, { pos, end }) => `${text.slice(0, pos)}true${text.slice(end)}`, script);
  return { count: starts.length, rest: starts.length === 0 || others > 0 ? rest : undefined };
}

function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))] : [];
}

function startsDevServer([first, ...args]: string[]): boolean {
  if (first === undefined) return false;
  // `./node_modules/.bin/vite`, `vite.js` and `vite@latest` are all `vite`.
  const program = posix.basename(first).replace(/(\.js|@.*)$/, '');
  if (program === 'command' && /^-[vV]$/.test(args[0] ?? '')) return false;
  if (LAUNCHERS.has(program)) return startsDevServer(skipOptions(args));
  if (program === 'bash' || program === 'sh') {
    const inner = /^-\w*c$/.test(args[0] ?? '') ? findDevServerStarts(args[1] ?? '') : undefined;
    return inner !== undefined && inner.rest === undefined;
  }
  if (args.some((arg) => QUESTIONS.has(arg))) return false;
  if (program === 'vite') return !args.some((arg) => VITE_TASKS.has(arg));
  if (program === 'expo') return ['start', undefined].includes(skipOptions(args)[0]);
  if (!PACKAGE_MANAGERS.has(program)) return false;

  const rest = skipOptions(args);
  const target = ['run', 'run-script', 'exec', 'dlx', 'x'].includes(rest[0] ?? '') ? skipOptions(rest.slice(1)) : rest;
  return DEV_SCRIPTS.has(target[0] ?? '') || startsDevServer(target);
}

/** Drops what stands between a launcher and its command: options, their values, variables and a duration. */
function skipOptions(args: string[]): string[] {
  const isCommand = (arg: string, index: number): boolean =>
    !/^(-|\w+=|[\d.]+[smh]?$)/.test(arg) &&
    // `-s` takes a signal after `timeout`, but means silent after `npm`.
    !(OPTIONS_WITH_VALUE.has(args[index - 1] ?? '') && !['run', 'dev', 'start'].includes(arg));
  const start = args.findIndex(isCommand);
  return start === -1 ? [] : args.slice(start);
}
