import { z } from 'zod';
import type { Tree } from '../log/checkpoints.js';
import { BuildloopError } from '../protocol/errors.js';
import { LIMITS, limitPassed, type StoredFile, versionOf } from './blobs.js';
import { confine, foldersAbove, NEVER_LISTED, pathLimitPassed } from './paths.js';

/** A string is stored as UTF-8. */
export type FileContent = string | Uint8Array;

export const contentSchema: z.ZodType<FileContent> = z.union([z.string(), z.instanceof(Uint8Array)], {
  error: 'must be a string or a Uint8Array',
});

/** The name under which a tree has a path, which may spell its accents in the other Unicode form. */
export function pathIn(tree: Tree, given: string): string {
  const path = confine(given);
  return [path, path.normalize('NFC'), path.normalize('NFD')].find((form) => tree.has(form)) ?? path;
}

/** A file from the host, checked so that it can be restored to any sandbox. */
export function givenFile(given: string, content: FileContent, tree: Tree = new Map()): StoredFile {
  const path = pathIn(tree, given);
  const names = path.split('/');
  const refuse = (why: string): BuildloopError => new BuildloopError('invalid_input', `Cannot store ${given}: ${why}.`);
  if (path === '.' || given.endsWith('/')) throw refuse('it names a folder');
  if (path.includes('\\')) throw refuse('a path must have / between folders');
  if (!path.isWellFormed()) throw refuse('it is not a valid file name');
  const passed = pathLimitPassed(path);
  if (passed) throw new BuildloopError('invalid_input', `Cannot store ${given}. ${passed}`);
  if (names.some((name) => NEVER_LISTED.includes(name)))
    throw refuse(`${NEVER_LISTED.join(' and ')} are no part of a project's files`);

  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const before = tree.get(path);
  return { path, bytes, file: versionOf(bytes, before?.link ? undefined : before?.mode) };
}

/** The files of a new project. They are counted first, since hashing each takes time and memory. */
export function givenFiles(files: Record<string, FileContent>): StoredFile[] {
  const paths = Object.keys(files);
  const reason = limitPassed(0, { bytes: 0, files: paths.length });
  if (reason) throw new BuildloopError('too_large', `Cannot store ${paths[LIMITS.files]}. ${reason}`);
  return paths.map((path) => givenFile(path, files[path] as FileContent));
}

/** Throws unless the tree, with these files in it, is within the limits and has no file where a folder must be. */
export function assertStorable(tree: Tree, files: StoredFile[]): void {
  const next = new Map([...tree, ...files.map(({ path, file }) => [path, file] as const)]);
  const totals = { bytes: [...next.values()].reduce((sum, { size }) => sum + size, 0), files: next.size };
  const folders = new Set([...next.keys()].flatMap(foldersAbove));
  for (const { path, file } of files) {
    const reason = limitPassed(file.size, totals);
    if (reason) throw new BuildloopError('too_large', `Cannot store ${path}. ${reason}`);
    const clash = folders.has(path) ? path : foldersAbove(path).find((folder) => next.has(folder));
    if (clash)
      throw new BuildloopError('invalid_input', `Cannot store ${path}: ${clash} would be both a file and a folder.`);
  }
}
