// Says whose each change in a sandbox is: a run's, the user's, an install's or the running app's.
import { type CheckpointBody, type Checkpoints, hasEverHeld, isSameFile, type Tree } from '../log/checkpoints.js';
import { isDataFile, isLockFile, isSourceFile } from '../ports/project-paths.js';
import type { FileChange } from '../protocol/events.js';
import { byPath } from '../text/by-path.js';
import type { Look } from './sandbox-tree.js';

/** The changes for some checkpoints, in order. */
export type Attributed = [reason: CheckpointBody['reason'], changes: FileChange[]][];

export function changesInRun({ changed }: Look, held: Tree, files: Checkpoints): Attributed {
  const edits: FileChange[] = [];
  const own: FileChange[] = [];
  for (const [path, { before, by }] of changed) {
    const change = { path, file: held.get(path) ?? null };
    // Where the user has changed a file meanwhile, theirs stands.
    if (!isSameFile(before, files.tree.get(path)) || isSameFile(before, change.file)) continue;
    // The app goes on saving while a command runs.
    const isApps = by === 'command' && change.file !== null && files.appFiles.has(path);
    if (isApps || (by === 'other' && !isLockFile(path))) edits.push(markedIfApps(change, files));
    else own.push(change);
  }
  return [
    ['edit', edits.sort(byPath)],
    ['step', own.sort(byPath)],
  ];
}

/** Finds the sandbox's own changes among its `differences` from the store. `stamp` is the checkpoint that it last held. */
export function changesBetweenRuns(
  differences: FileChange[],
  { look: { changed }, stamp, isKnown }: { look: Look; stamp: string; isKnown: boolean },
  files: Checkpoints,
): Attributed {
  const reasonOf = (path: string): string | undefined => files.lastChange.get(path)?.reason;
  const wasCurrent = (path: string): boolean =>
    (files.lastChange.get(path)?.number ?? 0) <= (files.numbers.get(stamp) ?? -1);
  // If the store's file has changed since the sandbox held it, content that the path has had is only out of date.
  const isOwn = ({ path, file }: FileChange): boolean =>
    changed.has(path) && (wasCurrent(path) || (file !== null && !hasEverHeld(files, path, file)));
  const isOvertaken = ({ path }: FileChange): boolean =>
    ['edit', 'revert'].includes(reasonOf(path) ?? '') &&
    !wasCurrent(path) &&
    !(isKnown && isSameFile(changed.get(path)?.before, files.tree.get(path)));
  const isInstalls = ({ path }: FileChange): boolean =>
    isLockFile(path) || (changed.get(path)?.by === 'command' && (reasonOf(path) ?? 'install') === 'install');

  const own = differences.filter(isOwn);
  const fresh = own.filter((change) => !isOvertaken(change)).map((change) => markedIfApps(change, files));
  // A later edit in the store stands, but the one that it overtook is kept in the history.
  const overtaken = own.filter((change) => isOvertaken(change) && !isInstalls(change));
  const standing = overtaken.map(({ path }) => ({ path, file: files.tree.get(path) ?? null }));
  const edits = [...fresh.filter((change) => !isInstalls(change)), ...standing].sort(byPath);
  return [
    ['install', fresh.filter(isInstalls)],
    ['edit', overtaken],
    ['edit', edits],
  ];
}

/** The app and somebody's hand look alike. A change is taken for the app's if the file is its own, new, or where data goes. */
function markedIfApps(change: FileChange, { appFiles, tree }: Checkpoints): FileChange {
  const { path, file } = change;
  const isApps = appFiles.has(path) || (file !== null && (tree.has(path) ? isDataFile(path) : !isSourceFile(path)));
  return isApps ? { ...change, byApp: true } : change;
}
