import { composeAccents } from '../../text/accents.js';
import { excerpt } from '../../text/clip.js';
import { numberLines, splitLines } from '../../text/lines.js';

const MAX_LINES_SHOWN = 30;
const MAX_LINE_CHARS = 300;

const wordsOf = (line: string): string[] =>
  composeAccents(line)
    .toLowerCase()
    .match(/[\p{L}\p{N}_]{1,1000}/gu) ?? [];

/** The numbered lines of `text` that look most like `search`, or nothing if none share a word with it. */
export function nearestLines(text: string, search: string): string | undefined {
  const lines = splitLines(text);
  const wanted = splitLines(search.trim()).slice(0, MAX_LINES_SHOWN);
  const words = new Set(wanted.flatMap(wordsOf));
  const hits = lines.map((line) => [...new Set(wordsOf(line))].filter((word) => words.has(word)));

  // A word that is all over the file says little about the place.
  const spread = new Map<string, number>();
  for (const word of hits.flat()) spread.set(word, (spread.get(word) ?? 0) + 1);
  const rarity = (word: string): number => 1 / (spread.get(word) ?? 1);
  const scores = hits.map((line) => line.reduce((sum, word) => sum + rarity(word), 0));

  let best = { score: 0, last: 0 };
  let score = 0;
  scores.forEach((entering, last) => {
    score += entering - (scores[last - wanted.length] ?? 0);
    if (score > best.score + 1e-9) best = { score, last };
  });
  if (best.score === 0) return undefined;

  const first = Math.max(0, best.last - wanted.length - 1);
  const shown = lines.slice(first, best.last + 3).map((line, index) => {
    const [rarest = ''] = (hits[first + index] ?? []).toSorted((a, b) => rarity(b) - rarity(a) || b.length - a.length);
    return excerpt(line, line.toLowerCase().indexOf(rarest), MAX_LINE_CHARS);
  });
  return numberLines(shown, first + 1);
}
