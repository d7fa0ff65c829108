import { lineAt } from '../../text/lines.js';
import { exactMatches, looseMatches, type Match } from './find-matches.js';
import { merge } from './merge.js';
import { nearestLines } from './nearest-lines.js';
import { tokenize } from './tokens.js';

/** How many places an ambiguous edit names. */
const MAX_PLACES_NAMED = 10;

export interface Edit {
  search: string;
  replacement: string;
  all: boolean;
  maxLength: number;
}

export type EditOutcome = { text: string; count: number; firstLine: number; loose: boolean } | { problem: string };

/** Replaces `search` in `text`: exactly if it can, or else where it matches loosely, provided that is one place. */
export function applyEdit(text: string, edit: Edit): EditOutcome {
  const { search, replacement, all } = edit;
  if (search === replacement) return { problem: 'old_string and new_string are the same.' };

  const exact = take(exactMatches(text, search), MAX_PLACES_NAMED + 1);
  if (exact.length === 1 || (exact.length > 1 && all)) return replaceExact(text, edit);
  if (exact.length > 1) {
    return {
      problem: `old_string occurs at ${places(text, exact)}. Include more of the lines around it, or set replace_all.`,
    };
  }

  const loose = take(looseMatches(text, search), MAX_PLACES_NAMED + 1);
  if (loose.length > 1) {
    const advice = 'Copy it exactly, with more of the lines around it.';
    return {
      problem: `old_string is not in the file as given, and is like the text at ${places(text, loose)}. ${advice}`,
    };
  }
  if (loose[0]) return replaceLoose(text, loose[0], edit);

  const nearest = nearestLines(text, search);
  return {
    problem: `old_string is not in the file. ${nearest ? `The nearest lines are:\n${nearest}` : 'Read it again.'}`,
  };
}

function replaceExact(text: string, { search, replacement, maxLength }: Edit): EditOutcome {
  const endingAt = lineEndings(text);
  const merged = new Map<string, string>();
  let result = '';
  let done = 0;
  let count = 0;
  let firstLine = 0;

  for (const { start, end } of exactMatches(text, search)) {
    if (start < done) continue;
    const found = text.slice(start, end);
    const lineEnding = endingAt(start);
    const key = `${lineEnding.length}${found}`;
    if (!merged.has(key)) {
      const tokens = { searched: tokenize(search), found: tokenize(found) };
      merged.set(key, merge({ ...tokens, replacement, lineEnding, startsLine: false }));
    }
    result += text.slice(done, start) + merged.get(key);
    if (result.length > maxLength) return { problem: `The edit would make it longer than ${maxLength} characters.` };
    done = end;
    count++;
    firstLine ||= lineAt(text, start);
  }
  return { text: result + text.slice(done), count, firstLine, loose: false };
}

function replaceLoose(text: string, match: Match, { search, replacement }: Edit): EditOutcome {
  // The match leaves out the space around `search`. Each side is paired with as much of the file's space as it spans.
  const lead = search.slice(0, search.length - search.trimStart().length);
  const trail = search.slice(search.trimEnd().length);
  const before = text.slice(text.slice(0, match.start).trimEnd().length, match.start);
  const after = text.slice(match.end, text.length - text.slice(match.end).trimStart().length);
  const foundLead = lead && leadLike(lead, before);
  const foundTrail = trail && trailLike(trail, after);

  const start = match.start - foundLead.length;
  const end = match.end + foundTrail.length;
  const merged = merge({
    searched: [...(lead ? [lead] : []), ...tokenize(search.trim()), ...(trail ? [trail] : [])],
    found: [
      ...(lead ? [foundLead] : []),
      ...tokenize(text.slice(match.start, match.end)),
      ...(trail ? [foundTrail] : []),
    ],
    replacement,
    lineEnding: lineEndings(text)(match.start),
    startsLine: start === 0 || text[start - 1] === '\n',
  });
  if (merged === text.slice(start, end)) return { problem: 'It already reads as new_string would make it.' };
  return {
    text: text.slice(0, start) + merged + text.slice(end),
    count: 1,
    firstLine: lineAt(text, match.start),
    loose: true,
  };
}

const breaksIn = (space: string): number => space.split('\n').length - 1;

/** The end of `space` that has as many line breaks as `like`. */
function leadLike(like: string, space: string): string {
  const lines = space.split(/(\r?\n)/);
  return lines.slice(-Math.max(1, breaksIn(like) * 2)).join('');
}

/** The start of `space` that has as many line breaks as `like`, and the indentation after them if `like` has some. */
function trailLike(like: string, space: string): string {
  const lines = space.split(/(\r?\n)/);
  return lines.slice(0, breaksIn(like) * 2 + (like.endsWith('\n') ? 0 : 1)).join('');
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

function take(matches: Iterable<Match>, count: number): Match[] {
  const taken: Match[] = [];
  for (const match of matches) if (taken.push(match) === count) break;
  return taken;
}

function places(text: string, matches: Match[]): string {
  const lines = matches.slice(0, MAX_PLACES_NAMED).map(({ start }) => lineAt(text, start));
  return `lines ${lines.join(', ')}${matches.length > MAX_PLACES_NAMED ? ' and more' : ''}`;
}
