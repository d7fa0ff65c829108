import type { Tree } from '../log/checkpoints.js';
import type { ProjectFile } from '../ports/sandbox.js';
import type { Blobs } from './blobs.js';

/** A large lock file. */
const MAX_SETTINGS_BYTES = 10_000_000;

/** Some files, wherever they are kept. */
export interface Source {
  paths: ReadonlySet<string>;
  /** Gives nothing for one that is missing. */
  read(path: string): Promise<Uint8Array | undefined>;
}

export function storedSource(tree: Tree, blobs: Blobs): Source {
  const read: Source['read'] = async (path) =>
    (tree.get(path)?.size ?? 0) > MAX_SETTINGS_BYTES ? undefined : blobs.find(tree, path);
  return { paths: new Set(tree.keys()), read };
}

export function givenSource(files: readonly Pick<ProjectFile, 'path' | 'bytes'>[]): Source {
  const contents = new Map(files.map(({ path, bytes }) => [path, bytes]));
  return { paths: new Set(contents.keys()), read: async (path) => contents.get(path) };
}
