import { lineAt } from '../../text/lines.js';
import { exactMatches, type Match } from './exact-matches.js';
import { type LooseMatch, looseMatches } from './loose-matches.js';
import { merger } from './merge.js';
import { nearestLines } from './nearest-lines.js';
import { tokenize } from './tokens.js';

/** How many places an ambiguous edit names. */
const MAX_PLACES_NAMED = 10;
/** Far more than a rename needs, and few enough to replace without stalling the process. */
const MAX_REPLACEMENTS = 100_000;
const NO_CHANGE = { problem: 'It already reads as new_string would make it.' };

interface Edit {
  search: string;
  replacement: string;
  all: boolean;
  /** Stops a replacement in many places from filling the memory. */
  maxLength: number;
}

type EditOutcome = { text: string; count: number; firstLine: number; loose: boolean } | { problem: string };

/** Replaces `search` in `text`: exactly if it can, or else where it matches loosely, provided that is one place. */
export function applyEdit(text: string, edit: Edit): EditOutcome {
  const { search, replacement, all } = edit;
  if (search === replacement) return { problem: 'old_string and new_string are the same.' };

  const matches = exactMatches(text, search);
  const exact = all ? take(withoutOverlaps(matches), MAX_REPLACEMENTS + 1) : take(matches, MAX_PLACES_NAMED + 1);
  if (exact.length > MAX_REPLACEMENTS)
    return { problem: `old_string occurs over ${MAX_REPLACEMENTS} times. Use bash.` };
  if (exact.length > 1 && !all) {
    const where = places(
      text,
      exact.map(({ start }) => start),
    );
    return { problem: `old_string occurs ${where}. Include more of the text around it, or set replace_all.` };
  }
  if (exact.length > 0) return replace(text, exact, edit);

  const loose = take(looseMatches(text, search), MAX_PLACES_NAMED + 1);
  if (loose.length === 1) return replace(text, loose, edit);
  const nearest = nearestLines(text, search);
  if (loose.length > 1) {
    const where = places(
      text,
      loose.map(({ textStart }) => textStart),
    );
    return {
      problem:
        `old_string is not in the file as given. With other spacing or typography it occurs ${where}. ` +
        `Copy it exactly, with more of the text around it.${nearest ? ` The nearest lines are:\n${nearest}` : ''}`,
    };
  }
  const hint = /^ *\d+\t/.test(search) ? ' Leave out the line numbers that read_file adds.' : '';
  return {
    problem: `old_string is not in the file.${hint} ${nearest ? `The nearest lines are:\n${nearest}` : 'Read it again.'}`,
  };
}

function replace(text: string, matches: (Match | LooseMatch)[], edit: Edit): EditOutcome {
  const merge = merger(edit.search, edit.replacement);
  const endingAt = lineEndings(text);
  let result = '';
  let done = 0;
  for (const match of matches) {
    const { start, end } = match;
    result += text.slice(done, start);
    result += merge({
      found: 'found' in match ? match.found() : tokenize(text.slice(start, end)),
      startsLine: start === 0 || text[start - 1] === '\n',
      lineEndingAt: (offset) => endingAt(start + offset),
    });
    done = end;
    if (result.length + text.length - done > edit.maxLength) {
      return { problem: `The edit would make it longer than ${edit.maxLength} characters.` };
    }
  }
  result += text.slice(done);
  if (result === text) return NO_CHANGE;

  const first = matches[0] as Match | LooseMatch;
  const loose = 'found' in first;
  return { text: result, count: matches.length, firstLine: lineAt(text, loose ? first.textStart : first.start), loose };
}

/** Gives the ending of the line at an offset, or of the line before it if it is the last. Offsets must not decrease. */
function lineEndings(text: string): (offset: number) => string {
  const last = text.lastIndexOf('\n');
  let lineEnd = -1;
  return (offset) => {
    if (offset > lineEnd) lineEnd = offset > last ? last : text.indexOf('\n', offset);
    return text[lineEnd - 1] === '\r' ? '\r\n' : '\n';
  };
}

function* withoutOverlaps(matches: Iterable<Match>): Generator<Match> {
  let end = 0;
  for (const match of matches) {
    if (match.start < end) continue;
    end = match.end;
    yield match;
  }
}

function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}

function places(text: string, offsets: number[]): string {
  const lines = offsets.slice(0, MAX_PLACES_NAMED).map((offset) => lineAt(text, offset));
  const named = [...new Set(lines)].map((line) =>
    lines.indexOf(line) === lines.lastIndexOf(line) ? line : `${line} (repeatedly)`,
  );
  const where = `line${named.length > 1 ? 's' : ''} ${named.join(', ')}`;
  return offsets.length > MAX_PLACES_NAMED
    ? `over ${MAX_PLACES_NAMED} times, first at ${where}`
    : `${offsets.length} times, at ${where}`;
}
