import { diffArrays } from 'diff';
import { type IndentPair, indentTranslator } from './indentation.js';
import { isSpace, tokenize } from './tokens.js';

/** Past this many changed tokens the edit is a rewrite, and looking for common ground would take quadratic time. */
const MAX_DIFF_TOKENS = 1_000;

/** Where a search was found. */
interface Site {
  /** The file's own spelling of each token of the search. */
  found: string[];
  /** Whether it begins at the start of a line. */
  startsLine: boolean;
  /** The ending of the line at an offset into `found`. Offsets must not decrease. */
  lineEndingAt(offset: number): string;
}

interface Change {
  count: number;
  added?: boolean;
  removed?: boolean;
}

/**
 * Prepares to make the change from `search` to `replacement` on the file's own text. What the model did not change
 * keeps its bytes, and what it added takes the file's line ending and indentation.
 */
export function merger(search: string, replacement: string): (site: Site) => string {
  const [searched, wanted] = [tokenize(search), tokenize(replacement)];
  const changes = changesBetween(searched, wanted);

  return ({ found, startsLine, lineEndingAt }) => {
    const endsInIndent = (tokens: string[], index: number): boolean => {
      const token = tokens[index] as string;
      // After a final line break comes the next line's indentation, which is not part of the edit.
      if (index === tokens.length - 1 && token.endsWith('\n')) return false;
      return token.includes('\n') || (index === 0 && startsLine && isSpace(token));
    };
    const pairs: IndentPair[] = [];
    for (let index = 0; index < searched.length - 1; index++) {
      if (endsInIndent(searched, index)) pairs.push([indentOf(searched[index]), indentOf(found[index])]);
    }
    const translate = indentTranslator(pairs);
    const indentFor = (index: number): string => {
      const indent = indentOf(wanted[index]);
      return endsInIndent(wanted, index) ? translate(indent) : indent;
    };

    const spellNew = (index: number, offset: number): string =>
      breaksOf(wanted[index] as string).replace(/\r?\n/g, () => lineEndingAt(offset)) + indentFor(index);
    const spellKept = (from: number, to: number, offset: number): string => {
      const own = found[from] ?? '';
      // The file may lack the space at an edge of the search. Between two words it is needed.
      const isLacking = own === '' || (searched[from]?.includes('\n') && !own.includes('\n'));
      const staysAtEdge = from === 0 ? to === 0 : to === wanted.length - 1;
      if (isLacking && !staysAtEdge) return spellNew(to, offset);
      return endsInIndent(searched, from) === endsInIndent(wanted, to) ? own : breaksOf(own) + indentFor(to);
    };

    let merged = '';
    let [from, to, offset, keptUpTo] = [0, 0, 0, 0];
    for (const { count, added, removed } of changes) {
      for (let step = 0; step < count; step++) {
        if (added) merged += spellNew(to, keptUpTo);
        else if (!removed) merged += spellKept(from, to, offset);
        if (!added) offset += found[from++]?.length ?? 0;
        if (!removed) to++;
        if (!added && !removed) keptUpTo = offset;
      }
    }
    return merged;
  };
}

const breaksOf = (token: string): string => token.slice(0, token.lastIndexOf('\n') + 1);
const indentOf = (token = ''): string => token.slice(token.lastIndexOf('\n') + 1);

/** The common ends are set aside first, so that they keep their bytes even when the middle is a rewrite. */
function changesBetween(before: string[], after: string[]): Change[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;

  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const middle = diffArrays(removed, added, { maxEditLength: MAX_DIFF_TOKENS }) ?? [
    { count: removed.length, removed: true },
    { count: added.length, added: true },
  ];
  return [{ count: start }, ...middle, { count: end }];
}
