import { diffArrays } from 'diff';
import { isSpace, tokenize } from './tokens.js';

/** Past this many changed tokens the edit is a rewrite, and looking for common ground would take quadratic time. */
const MAX_DIFF_TOKENS = 1_000;

export interface MergeInput {
  /** The tokens that the model searched for, and at the same indexes the file's own spelling of each. */
  searched: string[];
  found: string[];
  replacement: string;
  lineEnding: string;
  /** Whether the first token is the indentation of a line. */
  startsLine: boolean;
}

/**
 * Makes the change from `searched` to `replacement` on the file's own text. What the model did not change keeps its
 * bytes, and what it added takes the file's line ending and indentation.
 */
export function merge({ searched, found, replacement, lineEnding, startsLine }: MergeInput): string {
  const indents = new Map<string, string>();
  searched.forEach((token, index) => {
    const isIndent = token.includes('\n') || (index === 0 && startsLine && isSpace(token));
    // The last token may stop short of its line's whole indentation.
    const whole = index < searched.length - 1;
    if (isIndent && whole && !indents.has(indentOf(token))) indents.set(indentOf(token), indentOf(found[index] ?? ''));
  });

  const added = tokenize(replacement);
  const localise = (token: string, index: number): string => {
    if (!token.includes('\n') && !(index === 0 && startsLine && isSpace(token))) return token;
    const indent = indentOf(token);
    const breaks = token.slice(0, token.length - indent.length).replace(/\r?\n/g, lineEnding);
    return breaks + (index === added.length - 1 && indent === '' ? '' : reindent(indent, indents));
  };

  const changes = diffArrays(searched, added, { maxEditLength: MAX_DIFF_TOKENS });
  if (!changes) return added.map(localise).join('');

  let merged = '';
  let from = 0;
  let to = 0;
  for (const change of changes) {
    if (change.added) merged += change.value.map((token, index) => localise(token, to + index)).join('');
    else if (!change.removed) merged += found.slice(from, from + change.count).join('');
    if (!change.added) from += change.count;
    if (!change.removed) to += change.count;
  }
  return merged;
}

function indentOf(space: string): string {
  return space.slice(space.lastIndexOf('\n') + 1);
}

/** Translates an indentation by the pairs seen in the match: the nearest shallower one, plus what is left over. */
function reindent(indent: string, known: Map<string, string>): string {
  const base = [...known.keys()].filter((key) => indent.startsWith(key)).sort((a, b) => b.length - a.length)[0] ?? '';
  const deeper = indent.slice(base.length);
  const [spaces, tabs] = [...known].find(([from, to]) => /^ +$/.test(from) && /^\t+$/.test(to)) ?? [];
  if (!spaces || !tabs) return (known.get(base) ?? '') + deeper;
  const unit = ' '.repeat(Math.max(2, Math.round(spaces.length / tabs.length)));
  return (known.get(base) ?? '') + deeper.replaceAll(unit, '\t');
}
