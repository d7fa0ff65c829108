// A run of white space, a word with its accents, or one other character.
const TOKEN = /\s+|[\p{L}\p{M}\p{N}_]+|./gsu;

/** Splits a text so that the tokens join to it again. */
export function tokenize(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function isSpace(token: string): boolean {
  return token.trim() === '';
}

/** Equal for tokens that a model takes for each other: kinds of spacing, quotes and dashes, and forms of an accent. */
export function looseKey(token: string): string {
  if (isSpace(token)) return token.includes('\n') ? '\n' : ' ';
  if ('‘’‚‛'.includes(token)) return "'";
  if ('“”„‟'.includes(token)) return '"';
  if ('‐‑‒–—−'.includes(token)) return '-';
  return token.normalize('NFC');
}
