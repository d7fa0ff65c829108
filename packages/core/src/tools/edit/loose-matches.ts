import type { Match } from './exact-matches.js';
import { occurrences } from './occurrences.js';
import { isSpace, looseKey, tokenize } from './tokens.js';

export interface LooseMatch extends Match {
  /** Where its first visible character is. */
  textStart: number;
  /** The file's own spelling of each token of the search. */
  found(): string[];
}

/** Where the tokens of `search` occur under `looseKey`. The space around it must fit too, but may differ in amount. */
export function* looseMatches(text: string, search: string): Generator<LooseMatch> {
  const wanted = tokenize(search);
  const lead = isSpace(wanted[0] ?? '') ? wanted.shift() : undefined;
  const trail = isSpace(wanted.at(-1) ?? '') ? wanted.pop() : undefined;
  const tokens = tokenize(text);
  const offsets = [0];
  for (const token of tokens) offsets.push((offsets.at(-1) as number) + token.length);
  const spaceAt = (index: number): string => (isSpace(tokens[index] ?? '') ? (tokens[index] ?? '') : '');

  for (const first of occurrences(tokens.map(looseKey), wanted.map(looseKey))) {
    const next = first + wanted.length;
    const [textStart, textEnd] = [offsets[first] as number, offsets[next] as number];
    const [before, after] = [spaceAt(first - 1), spaceAt(next)];
    const startsLine = before.includes('\n') || before.length === textStart;
    const endsLine = after.includes('\n') || textEnd + after.length === text.length;
    // Otherwise the line `  go();` would be found at the end of `if (ready) go();`.
    if (lead && !startsLine && !(lead === ' ' && before)) continue;
    if (trail && !endsLine && (trail.includes('\n') || !after)) continue;

    const foundLead = lead ? [leadLike(lead, before)] : [];
    const foundTrail = trail ? [trailLike(trail, after)] : [];
    yield {
      start: textStart - foundLead.join('').length,
      end: textEnd + foundTrail.join('').length,
      textStart,
      found: () => [...foundLead, ...tokens.slice(first, next), ...foundTrail],
    };
  }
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
  const count = Math.min(breaksIn(like), breaksIn(space)) * 2;
  return lines.slice(0, like.endsWith('\n') ? count : count + 1).join('');
}
