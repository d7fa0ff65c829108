import {
  type CheckpointBody,
  type Checkpoints,
  changesBetween,
  checkpointAfter,
  savedByUserAt,
  type Tree,
} from '../log/checkpoints.js';
import { INSTRUCTIONS_FILE, isDataFile, isEnvFile } from '../ports/project-paths.js';
import type { FileChange, FileVersion } from '../protocol/events.js';
import type { Reverted } from '../protocol/projects.js';
import { foldersAbove } from './paths.js';

/** The checkpoint that brings back an earlier one's files, unless they are already there. */
export function revertTo(earlier: Checkpoints, files: Checkpoints): CheckpointBody[] {
  return revertOf(files, changesToward(earlier.tree, files), earlier.checkpointId);
}

/** The checkpoint that puts some paths back as they were. It names `working` only if the result is that version. */
export function undo(
  before: Map<string, FileVersion | undefined>,
  files: Checkpoints,
  working: Checkpoints,
): CheckpointBody[] {
  const target = new Map([...before].flatMap(([path, file]) => (file ? [[path, file] as const] : [])));
  const changes = changesToward(target, files, (path) => !before.has(path));
  const isWorking = JSON.stringify(changes) === JSON.stringify(changesToward(working.tree, files));
  return revertOf(files, changes, isWorking ? working.checkpointId : undefined);
}

/** What the user should know of a revert: which of their files and data it changes, and which files it leaves as they are. */
export function reportOf(earlier: Checkpoints, files: Checkpoints): Omit<Reverted, 'checkpointId'> {
  const changed = new Set(changesToward(earlier.tree, files).map(({ path }) => path));
  const isTheirs = (path: string): boolean =>
    files.tree.has(path) &&
    (savedByUserAt(files, path) > earlier.numbers.size || path === INSTRUCTIONS_FILE || isDataFile(path));
  const differing = changesBetween(files.tree, earlier.tree).map(({ path }) => path);
  return { discarded: [...changed].filter(isTheirs), kept: differing.filter((path) => !changed.has(path)) };
}

/** The files as a revert would leave them. */
export function treeAfterRevert(earlier: Checkpoints, files: Checkpoints): Tree {
  const tree = new Map(files.tree);
  for (const { path, file } of changesToward(earlier.tree, files)) {
    if (file) tree.set(path, file);
    else tree.delete(path);
  }
  return tree;
}

/** Keys and the app's data are no part of a version, so they stay, even in the way of a file that would come back. */
function changesToward(target: Tree, files: Checkpoints, alsoStays?: (path: string) => boolean): FileChange[] {
  const stays = (path: string): boolean =>
    files.appFiles.has(path) || (isEnvFile(path) && files.tree.has(path)) || Boolean(alsoStays?.(path));
  const kept = new Map([...files.tree].filter(([path]) => stays(path)));
  const folders = new Set([...kept.keys()].flatMap(foldersAbove));
  const isFree = (path: string): boolean =>
    !folders.has(path) && !foldersAbove(path).some((folder) => kept.has(folder));
  return changesBetween(
    files.tree,
    new Map([...kept, ...[...target].filter(([path]) => !stays(path) && isFree(path))]),
  );
}

function revertOf(files: Checkpoints, changes: FileChange[], revertedTo?: string): CheckpointBody[] {
  return changes.length > 0
    ? [checkpointAfter(files, { reason: 'revert', changes, ...(revertedTo && { revertedTo }) })]
    : [];
}
