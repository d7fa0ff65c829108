import { composeAccents } from '../../text/accents.js';

// A run of white space, a word, or one other character, each with its accents.
// The runs are bounded, since one of megabytes overflows the stack of the regular expression engine.
const TOKEN = /\s{1,100000}|[\p{L}\p{M}\p{N}_]{1,100000}|.\p{M}{0,30}/gsu;

const PLAIN_FORMS = new Map(
  Object.entries({ "'": '‘’‚‛', '"': '“”„‟', '-': '‐‑‒–—−' }).flatMap(([plain, forms]) =>
    [...forms].map((form) => [form, plain]),
  ),
);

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
  return PLAIN_FORMS.get(token) ?? composeAccents(token);
}
