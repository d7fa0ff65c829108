import type { BodyOf, EntryBody, FileVersion, ShownFile } from '../protocol/events.js';
import { applyCheckpoint, type Checkpoints, noCheckpoints } from './checkpoints.js';
import type { RunState } from './run-state.js';

/** A project's files, with what the model has seen of them and what the checks have made of them. */
export interface FileState extends Checkpoints {
  /** The user's changes that the model has not read, whether it has been told of them, and the parts that it has seen. */
  unseen: Map<string, { told: boolean; byRevert?: boolean; isNew?: boolean; parts?: [from: number, to: number][] }>;
  /** Of the changes that the model is yet to be told of, if it was no edit: a revert that was asked for, one that a broken app set off, or a pull. */
  cause?: 'asked' | 'broken' | 'pulled';
  /** What each file was before the runs since the last that passed its checks. */
  unchecked: Map<string, FileVersion | undefined>;
  /** The paths that a pull has left in conflict, since the last verdict that was not `broken`. */
  conflicted: Set<string>;
  /** Of the last verdict. */
  warnings: string[];
}

export function noFiles(): FileState {
  return { ...noCheckpoints(), unseen: new Map(), unchecked: new Map(), conflicted: new Set(), warnings: [] };
}

/** `run` is as it was before the entry. A checkpoint also notes there what the run's files were. */
export function applyToFiles(files: FileState, run: RunState, entry: EntryBody): void {
  switch (entry.type) {
    case 'checkpoint':
      noteChanges(files, run, entry);
      applyCheckpoint(files, entry);
      break;
    case 'user_message':
      markTold(files);
      break;
    case 'tool_result':
      if (entry.shown) markShown(files, entry.shown);
      break;
    case 'verdict':
      files.warnings = [...entry.warnings];
      if (entry.status === 'broken') break;
      files.unchecked.clear();
      files.conflicted.clear();
      break;
    case 'git_synced':
      for (const path of entry.conflicts ?? []) files.conflicted.add(path);
      break;
    case 'project_forked':
      for (const path of entry.unseen) files.unseen.set(path, { told: false });
      break;
  }
}

function noteChanges(files: FileState, run: RunState, { reason, changes, pulled }: BodyOf<'checkpoint'>): void {
  const isByRun = reason === 'step' || (reason === 'revert' && !run.finished);
  if (reason === 'revert') files.cause = isByRun ? 'broken' : 'asked';
  if (pulled) files.cause ??= 'pulled';
  for (const { path, byApp } of changes) {
    const before = files.tree.get(path);
    if (reason !== 'step') run.ownChanges.delete(path);
    else if (!run.ownChanges.has(path)) run.ownChanges.set(path, before);
    if (byApp) continue;
    if (isByRun && !run.filesBefore.has(path)) run.filesBefore.set(path, before);
    if (reason === 'step' && !files.unchecked.has(path)) files.unchecked.set(path, before);
    if (reason !== 'edit' && reason !== 'revert') continue;
    files.unseen.set(path, { told: false, byRevert: reason === 'revert', isNew: !before });
    files.unchecked.delete(path);
  }
}

function markShown({ unseen }: FileState, { path, part }: ShownFile): void {
  const edit = unseen.get(path);
  if (!edit || !part) return void unseen.delete(path);
  edit.parts = [...(edit.parts ?? []), [part.from, part.to]];
  const seenTo = edit.parts
    .sort(([a], [b]) => a - b)
    .reduce((end, [from, to]) => (from <= end ? Math.max(end, to) : end), 0);
  if (seenTo >= part.total) unseen.delete(path);
}

/** Each message to the model names the changes that it has not been told of. */
function markTold(files: FileState): void {
  files.cause = undefined;
  for (const [path, change] of files.unseen) {
    if (files.tree.has(path)) files.unseen.set(path, { ...change, told: true });
    else files.unseen.delete(path);
  }
}
