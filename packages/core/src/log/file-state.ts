import type { EntryBody, FileChange, FileVersion, SkippedFile } from '../protocol/events.js';
import { digest } from '../text/digest.js';

export type Tree = Map<string, FileVersion>;
export type CheckpointBody = Extract<EntryBody, { type: 'checkpoint' }>;

/** A project's files, folded from its checkpoints. */
export interface FileState {
  /** Absent until the project has files. */
  checkpointId?: string;
  /** The latest checkpoint whose verdict was `working`. */
  lastWorking?: string;
  tree: Tree;
  /** Each content that each path has ever had. */
  versions: Set<string>;
  /** The checkpoints in order, from 1. */
  numbers: Map<string, number>;
  /** The number of the checkpoint that last changed each path. */
  changedAt: Map<string, number>;
  /** The user's changes that the model has not read, and whether it has been told of them. */
  unseen: Map<string, { told: boolean; byRevert?: boolean; isNew?: boolean }>;
  /** A revert that the model is yet to be told of: one that was asked for, or one that a broken app set off. */
  reverted?: 'asked' | 'broken';
  /** What each file was before the runs since the last that passed its checks. */
  unchecked: Map<string, FileVersion | undefined>;
  /** Of the last verdict. */
  warnings: string[];
  /** What the latest checkpoint could not hold. */
  skipped: SkippedFile[];
}

export function noFiles(): FileState {
  return {
    tree: new Map(),
    versions: new Set(),
    numbers: new Map(),
    changedAt: new Map(),
    unseen: new Map(),
    unchecked: new Map(),
    warnings: [],
    skipped: [],
  };
}

export function applyCheckpoint(
  files: FileState,
  { checkpointId, reason, changes, skipped = [] }: CheckpointBody,
): void {
  files.checkpointId = checkpointId;
  files.numbers.set(checkpointId, files.numbers.size + 1);
  files.skipped = structuredClone(skipped);
  if (reason === 'revert') files.reverted = 'asked';
  for (const { path, file } of changes) {
    const isNew = !files.tree.has(path);
    if (file) files.tree.set(path, { ...file });
    else files.tree.delete(path);
    files.changedAt.set(path, files.numbers.size);
    if (file) files.versions.add(file.hash + path);
    if (reason !== 'edit' && reason !== 'revert') continue;
    files.unseen.set(path, { told: false, byRevert: reason === 'revert', isNew });
    files.unchecked.delete(path);
  }
}

/** Each message to the model names the changes that it has not been told of. */
export function markTold(files: FileState): void {
  files.reverted = undefined;
  for (const [path, change] of files.unseen) {
    if (files.tree.has(path)) files.unseen.set(path, { ...change, told: true });
    else files.unseen.delete(path);
  }
}

export function hasEverHeld({ versions }: FileState, path: string, { hash }: FileVersion): boolean {
  return versions.has(hash + path);
}

export function isSameFile(a: FileVersion | null | undefined, b: FileVersion | null | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode && a?.link === b?.link;
}

/** What turns one tree into the other, sorted. */
export function changesBetween(from: Tree, to: Tree): FileChange[] {
  const changes: FileChange[] = [];
  for (const [path, file] of to) if (!isSameFile(from.get(path), file)) changes.push({ path, file });
  for (const path of from.keys()) if (!to.has(path)) changes.push({ path, file: null });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The next checkpoint. Its id covers its parent's and its changes, so it must be appended with nothing in between. */
export function checkpointAfter(files: FileState, body: Omit<CheckpointBody, 'type' | 'checkpointId'>): CheckpointBody {
  return { type: 'checkpoint', checkpointId: digest(JSON.stringify([files.checkpointId, body])), ...body };
}

/** The checkpoint that brings back an earlier one's files, unless they are already there. */
export function revertTo(earlier: FileState, files: FileState): CheckpointBody[] {
  const changes = changesBetween(files.tree, earlier.tree);
  return changes.length > 0
    ? [checkpointAfter(files, { reason: 'revert', changes, revertedTo: earlier.checkpointId })]
    : [];
}
