/**
 * A character with the marks on it, or a Korean syllable in parts. No script needs more than 30 marks on one
 * character, and normalising an unbounded run of them takes quadratic time.
 */
export const DECOMPOSED: RegExp = /\P{M}\p{M}{1,30}|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?/gu;

/** Joins letters to their accents, as in NFC. A model writes them joined, and macOS often saves them apart. */
export function composeAccents(text: string): string {
  return hasNoMarks(text) ? text : text.replace(DECOMPOSED, (parts) => parts.normalize('NFC'));
}

/** A quick test that most source code passes. */
export function hasNoMarks(text: string): boolean {
  return !/[\u0300-\uffff]/.test(text);
}
