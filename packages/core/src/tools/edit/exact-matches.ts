import { DECOMPOSED, hasNoMarks } from '../../text/accents.js';
import { occurrences } from './occurrences.js';

/** A range of the original text. */
export interface Match {
  start: number;
  end: number;
}

const CRLF = /\r\n/g;
const CRLF_OR_DECOMPOSED = new RegExp(`\\r\\n|(?![\\r\\n])(?:${DECOMPOSED.source})`, 'gu');

/** Where `search` occurs, apart from what a model cannot see: the kind of line ending, and the form of an accent. */
export function* exactMatches(text: string, search: string): Generator<Match> {
  const { folded, offsets } = fold(text);
  const needle = fold(search).folded;
  for (const at of occurrences(folded, needle)) {
    const start = offsets[at] as number;
    const end = offsets[at + needle.length] as number;
    if (start >= 0 && end >= 0) yield { start, end };
  }
}

/** The text with LF and joined accents, and for each offset in that the original's, or -1 inside a character. */
function fold(text: string): { folded: string; offsets: number[] } {
  const offsets: number[] = [];
  let copied = 0;
  const copyUpTo = (end: number): void => {
    while (copied < end) offsets.push(copied++);
  };
  const folded = text.replace(hasNoMarks(text) ? CRLF : CRLF_OR_DECOMPOSED, (original, at: number) => {
    const plain = original === '\r\n' ? '\n' : original.normalize('NFC');
    if (plain === original) return original;
    copyUpTo(at + 1);
    for (let inside = 1; inside < plain.length; inside++) offsets.push(-1);
    copied = at + original.length;
    return plain;
  });
  copyUpTo(text.length + 1);
  return { folded, offsets };
}
