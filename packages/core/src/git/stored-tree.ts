// A commit's files are kept in the store, so that a merge has its base even if the repository has lost it.
import { type Blobs, versionOf } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';
import type { FileVersion } from '../protocol/events.js';

/** Gives the hash by which to load it. The files' own content must be stored too. */
export async function saveTree(blobs: Blobs, tree: Tree): Promise<string> {
  const bytes = Buffer.from(JSON.stringify([...tree]));
  const file = versionOf(bytes);
  await blobs.save([{ file, bytes }]);
  return file.hash;
}

export async function loadTree(blobs: Blobs, hash: string | undefined): Promise<Tree> {
  return new Map(hash ? JSON.parse(new TextDecoder().decode(await blobs.get(hash))) : []);
}

/** Git keeps no more of a file's mode than this. */
export function gitModeOf({ link, mode }: FileVersion): string {
  return link ? '120000' : mode & 0o100 ? '100755' : '100644';
}

export function isSameInGit(a: FileVersion | null | undefined, b: FileVersion | null | undefined): boolean {
  return a && b ? a.hash === b.hash && gitModeOf(a) === gitModeOf(b) : !a && !b;
}
