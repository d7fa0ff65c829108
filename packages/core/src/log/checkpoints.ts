import type { BodyOf, FileChange, FileVersion, SkippedFile } from '../protocol/events.js';
import { byPath } from '../text/by-path.js';
import { digest } from '../text/digest.js';
import { copyJson } from '../text/map-strings.js';

export type Tree = Map<string, FileVersion>;
export type CheckpointBody = BodyOf<'checkpoint'>;

export interface PresentFiles {
  /** Absent until the project has files. */
  checkpointId?: string;
  tree: Tree;
}

/** A project's files and their past, folded from its checkpoints alone. */
export interface Checkpoints extends PresentFiles {
  /** Each content that each path has ever had. */
  versions: Set<string>;
  /** By path and by hash, the checkpoint at which the user last saved it. The first files count as theirs, at 1. */
  savedByUser: Map<string, number>;
  /** The paths that the running app was last to change. */
  appFiles: Set<string>;
  /** The checkpoints in order, from 1. */
  numbers: Map<string, number>;
  /** The checkpoint that last changed each path. */
  lastChange: Map<string, { number: number; reason: CheckpointBody['reason'] }>;
  /** What the latest checkpoint could not hold. */
  skipped: SkippedFile[];
}

export function noCheckpoints(): Checkpoints {
  return {
    ...{ tree: new Map(), versions: new Set(), savedByUser: new Map(), appFiles: new Set() },
    ...{ numbers: new Map(), lastChange: new Map(), skipped: [] },
  };
}

export function applyToTree(files: PresentFiles, { checkpointId, changes }: CheckpointBody): void {
  files.checkpointId = checkpointId;
  for (const { path, file } of changes) {
    if (file) files.tree.set(path, { ...file });
    else files.tree.delete(path);
  }
}

export function applyCheckpoint(files: Checkpoints, checkpoint: CheckpointBody): void {
  const { checkpointId, reason, changes, skipped } = checkpoint;
  const change = { number: files.numbers.size + 1, reason };
  applyToTree(files, checkpoint);
  files.numbers.set(checkpointId, change.number);
  files.skipped = copyJson(skipped ?? []);
  for (const { path, file, byApp } of changes) {
    if (file) files.versions.add(file.hash + path);
    if (file && !byApp && (reason === 'edit' || reason === 'created'))
      files.savedByUser.set(path, change.number).set(file.hash, change.number);
    if (byApp) files.appFiles.add(path);
    else files.appFiles.delete(path);
    files.lastChange.set(path, change);
  }
}

export function hasEverHeld({ versions }: Checkpoints, path: string, { hash }: FileVersion): boolean {
  return versions.has(hash + path);
}

/** The checkpoint at which the user last saved a present file, under this name or another. It is 0 if they never have. */
export function savedByUserAt({ tree, savedByUser }: Checkpoints, path: string): number {
  const file = tree.get(path);
  return file ? Math.max(savedByUser.get(path) ?? 0, (file.size > 0 && savedByUser.get(file.hash)) || 0) : 0;
}

export function isSameFile(a: FileVersion | null | undefined, b: FileVersion | null | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode && a?.link === b?.link;
}

/** What turns one tree into the other, sorted. */
export function changesBetween(from: Tree, to: Tree): FileChange[] {
  const changes: FileChange[] = [];
  for (const [path, file] of to) if (!isSameFile(from.get(path), file)) changes.push({ path, file });
  for (const path of from.keys()) if (!to.has(path)) changes.push({ path, file: null });
  return changes.sort(byPath);
}

/** The next checkpoint. Its id covers its parent's and its changes, so it must be appended with nothing in between. */
export function checkpointAfter(
  files: Pick<Checkpoints, 'checkpointId'>,
  body: Omit<CheckpointBody, 'type' | 'checkpointId'>,
): CheckpointBody {
  return { type: 'checkpoint', checkpointId: digest(JSON.stringify([files.checkpointId, body])), ...body };
}
