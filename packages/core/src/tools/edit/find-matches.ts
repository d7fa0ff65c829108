import { looseKey, tokenize } from './tokens.js';

/** A range of the original text. */
export interface Match {
  start: number;
  end: number;
}

/** Each place where `needle` starts, overlapping ones too. */
function* occurrences(haystack: string, needle: string): Generator<number> {
  for (let at = haystack.indexOf(needle); at !== -1; at = haystack.indexOf(needle, at + 1)) yield at;
}

/** Where `search` occurs, with CRLF and LF taken for each other. */
export function* exactMatches(text: string, search: string): Generator<Match> {
  const folded = text.replaceAll('\r\n', '\n');
  const needle = search.replaceAll('\r\n', '\n');
  const advance = (from: number, foldedLength: number): number => {
    if (folded.length === text.length) return from + foldedLength;
    let offset = from;
    for (let step = 0; step < foldedLength; step++) offset += text.startsWith('\r\n', offset) ? 2 : 1;
    return offset;
  };

  let start = 0;
  let previous = 0;
  for (const at of occurrences(folded, needle)) {
    start = advance(start, at - previous);
    previous = at;
    yield { start, end: advance(start, needle.length) };
  }
}

/** Where the tokens of `search`, less the space around it, occur under `looseKey`. */
export function* looseMatches(text: string, search: string): Generator<Match> {
  const wanted = tokenize(search.trim()).map(looseKey);
  if (wanted.length === 0) return;
  const tokens = tokenize(text);
  const keys = tokens.map(looseKey);
  // Text files hold no NUL, so it can mark the edges of tokens.
  const join = (parts: string[]): string => `\0${parts.join('\0')}\0`;

  let index = 0;
  let keyOffset = 0;
  let start = 0;
  for (const at of occurrences(join(keys), join(wanted))) {
    for (; keyOffset < at; index++) {
      keyOffset += (keys[index] as string).length + 1;
      start += (tokens[index] as string).length;
    }
    yield { start, end: start + tokens.slice(index, index + wanted.length).join('').length };
  }
}
