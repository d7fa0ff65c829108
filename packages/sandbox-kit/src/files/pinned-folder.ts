import { closeSync, constants, existsSync, openSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { BuildloopError } from '@buildloop/core';
import { hasCode } from './system-errors.js';

/** Each level holds a descriptor open. */
const MAX_DEPTH = 100;

/**
 * An open folder. The engine touches a project's files with the host's rights while the project's own processes run,
 * and one of those could swap a folder for a symlink between a check and a use. So folders are entered one at a time,
 * never through a link, and on Linux addressed by descriptor.
 */
export interface PinnedFolder {
  /** The path to use for this folder, whatever has happened to its name since. */
  path: string;
  depth: number;
}

export async function withFolder<T>(path: string, use: (folder: PinnedFolder) => Promise<T>, depth = 0): Promise<T> {
  if (depth > MAX_DEPTH) throw new BuildloopError('too_large', `Folders nest ${MAX_DEPTH} levels deep or more.`);
  // Synchronous, since it takes microseconds and a scan does it for every folder.
  const fd = openSync(path, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW);
  try {
    return await use({ path: process.platform === 'linux' ? `/proc/self/fd/${fd}` : path, depth });
  } finally {
    closeSync(fd);
  }
}

/** Goes down through `names`, and with `create` makes the folders that are missing. */
export async function descend<T>(
  from: PinnedFolder,
  [name, ...rest]: string[],
  use: (folder: PinnedFolder) => Promise<T>,
  { create = false }: { create?: boolean } = {},
): Promise<T> {
  if (name === undefined) return use(from);
  const path = join(from.path, name);
  if (create && !existsSync(path))
    await mkdir(path).catch((error) => hasCode(error, 'EEXIST') || Promise.reject(error));
  return withFolder(path, (folder) => descend(folder, rest, use, { create }), from.depth + 1);
}
