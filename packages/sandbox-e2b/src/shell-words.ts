/** A command line in which each word stays text. */
export function shellWords(...words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(' ');
}
