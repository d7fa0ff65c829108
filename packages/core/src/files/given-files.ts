import { posix } from 'node:path';
import { z } from 'zod';
import type { Tree } from '../log/checkpoints.js';
import { NEVER_LISTED } from '../ports/project-paths.js';
import { BuildloopError } from '../protocol/errors.js';
import type { FileVersion } from '../protocol/events.js';
import type { FileContent, GivenFile } from '../protocol/projects.js';
import { type Blobs, LIMITS, limitPassed, type StoredFile, storedLink, versionOf } from './blobs.js';
import { confine, foldersAbove, pathLimitPassed } from './paths.js';

const MAX_LINK_HOPS = 10;

export const contentSchema: z.ZodType<FileContent> = z.union([z.string(), z.instanceof(Uint8Array)], {
  error: 'must be a string or a Uint8Array',
});

export const givenFileSchema: z.ZodType<GivenFile> = z.union(
  [
    contentSchema,
    z.strictObject({ content: contentSchema, mode: z.int().min(0).max(0o777) }),
    z.strictObject({ link: z.string().min(1).max(1_024) }),
  ],
  { error: 'must be a string or a Uint8Array, { content, mode } or { link }' },
);

/** The name under which a tree has a path. Each folder and file in it may spell its accents in the other Unicode form. */
export function pathIn(tree: Tree, given: string): string {
  const path = confine(given);
  if (tree.has(path) || path.normalize('NFC') === path.normalize('NFD')) return path;
  const known = new Set([...tree.keys()].flatMap((other) => [other, ...foldersAbove(other)]));
  const byForm = new Map([...known].map((other) => [other.normalize('NFC'), other]));
  const start = [path, ...foldersAbove(path)].find((part) => part !== '.' && byForm.has(part.normalize('NFC')));
  return start === undefined || known.has(start) ? path : byForm.get(start.normalize('NFC')) + path.slice(start.length);
}

/** Where a path leads through the tree's links. Throws `outside_project` if that is not in the project. */
export async function followLinks(tree: Tree, blobs: Blobs, given: string): Promise<string> {
  for (let hops = 0, path = pathIn(tree, given); hops < MAX_LINK_HOPS; hops++) {
    const link = [path, ...foldersAbove(path)].find((part) => tree.get(part)?.link);
    if (!link) return path;
    const target = Buffer.from(await blobs.read(link, tree.get(link) as FileVersion)).toString();
    const leadsTo = posix.isAbsolute(target) ? target : posix.join(posix.dirname(link), target);
    path = pathIn(tree, leadsTo + path.slice(link.length));
  }
  throw new BuildloopError(
    'not_found',
    `${given} leads through more than ${MAX_LINK_HOPS} links, or round in a circle.`,
  );
}

/** A file from the host, checked so that it can be restored to any sandbox. */
export function givenFile(given: string, content: GivenFile, tree: Tree = new Map()): StoredFile {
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

  if (typeof content === 'object' && 'link' in content) {
    const { link: target } = content;
    const leadsTo = posix.join(posix.dirname(path), target);
    if (posix.isAbsolute(target) || `${leadsTo}/`.startsWith('../') || target.includes('\0'))
      throw new BuildloopError(
        'outside_project',
        `${given} is a link to ${target}, which is outside the project. Remove it.`,
      );
    return storedLink({ path, target });
  }
  const before = tree.get(path);
  const { content: data, mode } =
    typeof content === 'object' && 'mode' in content
      ? content
      : { content, mode: before?.link ? undefined : before?.mode };
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  // One that its owner could not read would not come back from a sandbox.
  return { path, bytes, file: versionOf(bytes, mode === undefined ? mode : mode | 0o400) };
}

/** The files of a new project. They are counted first, since hashing each takes time and memory. */
export function givenFiles(files: [path: string, file: GivenFile][]): StoredFile[] {
  const paths = files.map(([path]) => path);
  const reason = limitPassed(0, { bytes: 0, files: paths.length });
  if (reason) throw new BuildloopError('too_large', `Cannot store ${paths[LIMITS.files]}. ${reason}`);
  return files.map(([path, file]) => givenFile(path, file));
}

/** Throws unless the tree, with these files in it, is within the limits and has no file where a folder must be. */
export function assertStorable(tree: Tree, files: Omit<StoredFile, 'bytes'>[]): void {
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
