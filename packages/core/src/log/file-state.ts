import { posix } from 'node:path';
import type { BodyOf, EntryBody, FileChange, FileVersion, SkippedFile } from '../protocol/events.js';
import { byPath } from '../text/by-path.js';
import { digest } from '../text/digest.js';
import type { RunState } from './run-state.js';

export type Tree = Map<string, FileVersion>;
type CheckpointBody = BodyOf<'checkpoint'>;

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

/** `run` is as it was before the entry. A checkpoint also notes there what the run's files were. */
export function applyToFiles(files: FileState, run: RunState, entry: EntryBody): void {
  switch (entry.type) {
    case 'checkpoint':
      applyCheckpoint(files, run, entry);
      break;
    case 'user_message':
      markTold(files);
      break;
    case 'tool_result':
      noteRead(files, run, entry);
      break;
    case 'verdict':
      files.warnings = [...entry.warnings];
      if (entry.status !== 'broken') files.unchecked.clear();
      if (entry.status === 'working') files.lastWorking = entry.checkpointId;
      break;
    case 'project_forked':
      for (const path of entry.unseen) files.unseen.set(path, { told: false });
      break;
  }
}

function applyCheckpoint(
  files: FileState,
  run: RunState,
  { checkpointId, reason, changes, skipped = [] }: CheckpointBody,
): void {
  const isByRun = reason === 'step' || (reason === 'revert' && !run.finished);
  files.checkpointId = checkpointId;
  files.numbers.set(checkpointId, files.numbers.size + 1);
  files.skipped = structuredClone(skipped);
  if (reason === 'revert') files.reverted = isByRun ? 'broken' : 'asked';
  for (const { path, file } of changes) {
    const before = files.tree.get(path);
    if (isByRun && !run.filesBefore.has(path)) run.filesBefore.set(path, before);
    if (reason === 'step' && !files.unchecked.has(path)) files.unchecked.set(path, before);
    if (file) files.tree.set(path, { ...file });
    else files.tree.delete(path);
    files.changedAt.set(path, files.numbers.size);
    if (file) files.versions.add(file.hash + path);
    if (reason !== 'edit' && reason !== 'revert') continue;
    files.unseen.set(path, { told: false, byRevert: reason === 'revert', isNew: !before });
    files.unchecked.delete(path);
  }
}

/** Each message to the model names the changes that it has not been told of. */
function markTold(files: FileState): void {
  files.reverted = undefined;
  for (const [path, change] of files.unseen) {
    if (files.tree.has(path)) files.unseen.set(path, { ...change, told: true });
    else files.unseen.delete(path);
  }
}

/**
 * A read counts only once the model has been told of the edit, since an earlier one may have got the old content. It
 * must ask for the whole file. One that fails counts too, or a binary file could never be replaced.
 */
function noteRead(files: FileState, run: RunState, { callId, name }: BodyOf<'tool_result'>): void {
  const { path: given, start_line = 1, end_line } = run.openCalls.find((call) => call.callId === callId)?.input ?? {};
  if (name !== 'read_file' || typeof given !== 'string' || Number(start_line) > 1 || end_line != null) return;
  const names = posix.normalize(given).split('/');
  // The log does not say where the project's folder was, so an absolute path is matched by its longest ending.
  const paths = posix.isAbsolute(given) ? names.map((_, start) => names.slice(start).join('/')) : [names.join('/')];
  const read = paths
    .flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')])
    .find((path) => files.tree.has(path));
  if (read !== undefined && files.unseen.get(read)?.told) files.unseen.delete(read);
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
  return changes.sort(byPath);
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
