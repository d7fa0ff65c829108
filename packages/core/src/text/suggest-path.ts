import { posix } from 'node:path';

const MAX_SUGGESTED = 5;
/** A space that looks like a plain one, as macOS puts before "PM" in a screenshot's name. */
const ODD_SPACE = /(?! )\p{Zs}/u;

const stem = (path: string): string => posix.parse(path).name.normalize('NFKC').toLowerCase();

/** Names the paths that differ from a missing one only in folder, extension, case or look-alike characters. */
export function suggestPath(missing: string, paths: Iterable<string>): string | undefined {
  const wanted = stem(missing);
  const similar = [...paths].filter((path) => stem(path) === wanted).slice(0, MAX_SUGGESTED);
  if (similar.length === 0) return undefined;
  const code = ODD_SPACE.exec(similar.join())?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `Did you mean ${similar.join(' or ')}?${code ? ` One of the spaces in that name is U+${code}.` : ''}`;
}
