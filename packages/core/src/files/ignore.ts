import { posix } from 'node:path';
import { isNeverStored } from '../ports/project-paths.js';
import { pathRules } from '../text/path-rules.js';
import { foldersAbove } from './paths.js';

/** Some folders' `.gitignore` files as one test, in which the deepest rule wins. */
export function ignoreTest(files: [folder: string, bytes: Uint8Array | undefined][]): (path: string) => boolean {
  const rules = new Map(
    files.map(([folder, bytes]) => [folder, pathRules(new TextDecoder().decode(bytes).split(/\r?\n/))]),
  );
  const isNamed = (path: string): boolean => {
    for (const folder of foldersAbove(path)) {
      const verdict = rules.get(folder)?.(folder === '.' ? path : path.slice(folder.length + 1));
      if (verdict !== undefined) return verdict;
    }
    return false;
  };
  // As in Git, no rule brings back a file whose folder is ignored.
  const ignoredFolders = new Map([['.', false]]);
  const isIgnored = (path: string): boolean => {
    const parent = posix.dirname(path);
    if (!ignoredFolders.has(parent)) ignoredFolders.set(parent, isIgnored(`${parent}/`));
    return ignoredFolders.get(parent) || isNeverStored(path) || isNamed(path);
  };
  return isIgnored;
}
