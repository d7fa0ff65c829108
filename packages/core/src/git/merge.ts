// Merges a repository's files into a project's, three ways.
import { posix } from 'node:path';
import { type Blobs, type StoredFile, versionOf } from '../files/blobs.js';
import { foldersAbove } from '../files/paths.js';
import type { Tree } from '../log/checkpoints.js';
import { isEnvFile, isLockFile } from '../ports/project-paths.js';
import type { FileVersion } from '../protocol/events.js';
import type { Repository } from './repository.js';
import { gitModeOf, isSameInGit } from './stored-tree.js';

export const CONFLICT_MARKER: RegExp = /^(?:<{7} project|>{7} repository)\r?$/m;

export interface Merged {
  /** With both sides of each conflict in it. */
  tree: Tree;
  /** The content that the merge has made, which is yet to be stored. */
  made: StoredFile[];
  /** By path, how each conflict stands in `tree`, in words for the model. */
  conflicts: Map<string, string>;
}

interface Sides {
  base: Tree;
  ours: Tree;
  theirs: Tree;
  read(path: string, file: FileVersion): ReturnType<Blobs['read']>;
}

export async function merge(sides: Sides, repository: Repository): Promise<Merged> {
  const merged: Merged = { tree: new Map(sides.ours), made: [], conflicts: new Map() };
  const { tree, conflicts } = merged;
  const take = (path: string, file: FileVersion | undefined): unknown =>
    file ? tree.set(path, file) : tree.delete(path);
  const keepBoth = (path: string, theirs: FileVersion, as = besideOf(path)): void => {
    tree.set(as, theirs);
    conflicts.set(
      path,
      `it cannot be merged. The repository's version is at ${JSON.stringify(as)}: keep one, and delete the other`,
    );
  };

  for (const path of [...new Set([...sides.base.keys(), ...sides.theirs.keys()])].sort()) {
    const [base, ours, theirs] = [sides.base.get(path), sides.ours.get(path), sides.theirs.get(path)];
    if (isSameInGit(base, theirs) || isSameInGit(ours, theirs)) continue;
    // The project's keys may be in no repository, so they must not be lost.
    if (isEnvFile(path) && !(theirs && isSameInGit(base, ours))) continue;
    if (isSameInGit(base, ours)) take(path, theirs);
    // An install makes it fit the merged package.json.
    else if (isLockFile(path)) take(path, theirs);
    else if (!ours || !theirs) {
      take(path, ours ?? theirs);
      conflicts.set(
        path,
        `${ours ? 'the repository' : 'the project'} deleted it, and the other side changed it. It has been kept`,
      );
    } else if (!(await mergeFile(path, { base, ours, theirs }, sides, repository, merged))) keepBoth(path, theirs);
  }

  // One side has a file where the other has a folder.
  const folders = new Set([...tree.keys()].flatMap(foldersAbove));
  for (const [path, file] of [...tree].filter(([each]) => folders.has(each))) {
    tree.delete(path);
    tree.set(`${path}.file`, file);
    conflicts.set(path, `one side has a folder of this name, so the other side's file has had .file added to its name`);
  }
  return merged;
}

/** Gives false if it is not text. */
async function mergeFile(
  path: string,
  { base, ours, theirs }: { base?: FileVersion; ours: FileVersion; theirs: FileVersion },
  { read }: Sides,
  repository: Repository,
  merged: Merged,
): Promise<boolean> {
  if (ours.link || theirs.link) return false;
  const mode = base && gitModeOf(base) === gitModeOf(ours) ? theirs.mode : ours.mode;
  const changedAlone = [theirs.hash, base?.hash].includes(ours.hash) ? theirs : theirs.hash === base?.hash && ours;
  if (changedAlone) return Boolean(merged.tree.set(path, { ...changedAlone, mode }));

  const versions = {
    ours: await read(path, ours),
    theirs: await read(path, theirs),
    base: base ? await read(path, base) : new Uint8Array(),
  };
  if (Object.values(versions).some((bytes) => bytes.includes(0))) return false;
  const { bytes, isClean } = await repository.mergeLines(versions);
  const file = versionOf(bytes, mode);
  merged.made.push({ path, bytes, file });
  merged.tree.set(path, file);
  if (!isClean) merged.conflicts.set(path, 'it has both versions, between <<<<<<< and >>>>>>>');
  return true;
}

function besideOf(path: string): string {
  const ending = posix.extname(path);
  return `${path.slice(0, path.length - ending.length)}.theirs${ending}`;
}
