import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { controlsDevServer, programIndex, programName } from './dev-server-commands.js';

/** Commands that are pointless without the start that they go with. */
const COMPANIONS = new Set(['cd', 'sleep', 'wait', 'disown', 'export', 'true']);
/** As are these, when they only filter its output. */
const FILTERS = new Set(['head', 'tail', 'grep', 'cat', 'tee']);
const SHELLS = new Set(['bash', 'sh', 'zsh']);
/** How far to look into `bash -c "bash -c …"`. */
const MAX_NESTING = 3;
/** How far down the syntax tree to look. Each `$(…)` on the way is parsed afresh. */
const MAX_DEPTH = 40;
/** The parser takes quadratic time on nested substitutions, so a script with more than this is run unread. */
const MAX_SUBSTITUTIONS = 1_000;

interface SkippedScript {
  /** Whether anything was taken out. */
  skipped: boolean;
  /** The script with a no-op in place of each such command. Absent if it does nothing else. */
  rest?: string;
}

interface Splice {
  pos: number;
  end: number;
  text: string;
}

/** Takes out of a Bash script the commands that start or kill a dev server. Quoted text and heredocs are left alone. */
export function skipDevServer(script: string, nesting = 0): SkippedScript {
  if (script.split('$(').length - 1 > MAX_SUBSTITUTIONS) return { skipped: false, rest: script };
  const splices: Splice[] = [];
  let others = 0;

  const visit = (node: SyntaxNode, depth: number): void => {
    if (depth > MAX_DEPTH) return void others++;
    const descend = (child: SyntaxNode): void => visit(child, depth + 1);
    if (node.type === 'Pipeline') {
      const [first, ...filters] = node.commands;
      const onlyFilters = filters.every((one) => one.type === 'Command' && FILTERS.has(wordsOf(one)[0] ?? ''));
      const before = { splices: splices.length, others };
      if (first) descend(first);
      const nothingToFilter = splices.length > before.splices && others === before.others;
      if (!(onlyFilters && nothingToFilter)) filters.forEach(descend);
      return;
    }
    if (node.type === 'Command') {
      const { skipped, splice, doesMore } = inspect(node, script, nesting);
      if (doesMore) others++;
      if (skipped) return void splices.push(splice);
    }
    forEachChild(node, descend);
  };
  visit(parse(script), 0);

  if (splices.length === 0) return { skipped: false, rest: script };
  return { skipped: true, rest: others > 0 ? spliced(script, splices) : undefined };
}

type Inspection = { doesMore: boolean } & ({ skipped: true; splice: Splice } | { skipped: false; splice?: undefined });

function inspect(command: Command, script: string, nesting: number): Inspection {
  const { name, pos, end } = command;
  // Inside backticks with escapes, positions are not the script's own.
  if (!name || script.slice(name.pos, name.end) !== name.text) return { skipped: false, doesMore: true };
  const words = wordsOf(command);
  const index = programIndex(words);

  // A later command may read the log, and without its `<<` the lines of a heredoc would be run as commands.
  const redirects = command.redirects.map((one) => script.slice(one.pos, one.end));
  const noOp: Inspection = {
    skipped: true,
    doesMore: false,
    splice: { pos, end, text: ['true', ...redirects].join(' ') },
  };
  if (controlsDevServer(words.slice(index))) return noOp;

  const inner = nesting < MAX_NESTING ? innerScript(command, words, index) : undefined;
  const { skipped, rest } = inner ? skipDevServer(inner.value, nesting + 1) : { skipped: false, rest: undefined };
  if (!inner || !skipped) return { skipped: false, doesMore: !COMPANIONS.has(words[0] ?? '') };
  if (rest === undefined) return noOp;
  // Double quotes are kept where they can be, since the outer shell expands what is in them.
  const text = inner.text === `"${inner.value}"` ? `"${rest}"` : `'${rest.replaceAll("'", `'\\''`)}'`;
  return { skipped: true, doesMore: true, splice: { pos: inner.pos, end: inner.end, text } };
}

/** The argument that `bash -c` or `eval` runs. */
function innerScript({ args }: Command, words: string[], index: number): (Splice & { value: string }) | undefined {
  const program = programName(words[index]);
  let before = -1;
  if (program === 'eval' && words.length === index + 2) before = index;
  if (SHELLS.has(program)) before = words.findIndex((word, at) => at > index && /^-[a-z]*c$/.test(word));
  // `args` lacks the first word, so this is the word after `before`.
  const arg = args[before];
  return arg?.type === 'Word' ? arg : undefined;
}

function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))] : [];
}

function spliced(script: string, splices: Splice[]): string {
  let result = '';
  let done = 0;
  for (const { pos, end, text } of splices.toSorted((a, b) => a.pos - b.pos)) {
    result += script.slice(done, pos) + text;
    done = end;
  }
  return result + script.slice(done);
}
