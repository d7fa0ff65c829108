import type { EntryBody, Plan } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';
import { copyJson } from '../text/map-strings.js';
import { isSameFile } from './checkpoints.js';
import { applyToDoubts, type Doubts, noDoubts } from './doubts.js';
import { applyToFiles, type FileState, noFiles } from './file-state.js';
import { addResult, assistantMessage, userMessage, withoutImages, withoutReasoning } from './history.js';
import { applyToInbox, emptyInbox, type Inbox, takeImages } from './inbox.js';
import { applyToSiteNotes, type SiteNotes } from './releases.js';
import { applyToRun, newRun, type RunState } from './run-state.js';
import { applyToUnpaid, type Unpaid } from './unpaid.js';

/** All that a log says. Only `applyEntry` changes it. */
export interface LogState {
  /** As of the last compaction, and onward. A message in it is never mutated, so a copy of the array is a snapshot. */
  history: Message[];
  /** By the runs that have finished. */
  changedFiles: string[];
  files: FileState;
  inbox: Inbox;
  /** What the user's browser has reported of the present files, and the model has not been told. */
  previewErrors: string[];
  doubts: Doubts;
  site: SiteNotes;
  /** The plan that can be approved, or during a run, the one that could be when the run began. */
  waitingPlan?: Plan;
  /** Whether the latest run has ended with a plan. */
  hasOfferedPlan?: boolean;
  /** Of all runs. */
  usage: Usage;
  unpaid: Unpaid;
  run: RunState;
}

const folded = new WeakSet<object>();

export function initialState(history: Message[] = []): LogState {
  const state: LogState = {
    history: copyJson(history),
    changedFiles: [],
    files: noFiles(),
    inbox: emptyInbox(),
    previewErrors: [],
    doubts: noDoubts(),
    site: {},
    usage: noUsage(),
    unpaid: new Map(),
    run: { ...newRun({ runId: '', prompt: '' }), finished: true },
  };
  folded.add(state);
  return state;
}

/** Whether `applyEntry` can be keeping it up to date, which a copy or a look-alike is not. */
export function isLogState(state: object): state is LogState {
  return folded.has(state);
}

/** The files that the latest run has left different, sorted. */
export function changedInRun({ run, files }: LogState): string[] {
  return [...run.filesBefore]
    .flatMap(([path, before]) => (isSameFile(before, files.tree.get(path)) ? [] : path))
    .sort();
}

/** Folds in one entry. The state shares no object with it, because listeners get the same entry and may change it. */
export function applyEntry(state: LogState, entry: EntryBody): void {
  applyToInbox(state.inbox, entry);
  applyToHistory(state, entry);
  applyToFiles(state.files, state.run, entry);
  applyToPreviewErrors(state, entry);
  applyToDoubts(state.doubts, entry);
  applyToSiteNotes(state.site, entry);
  applyToProject(state, entry);
  applyToUnpaid(state.unpaid, entry);
  // Last, since the others read the run as it was.
  if (entry.type === 'run_started') state.run = newRun(entry);
  else applyToRun(state.run, entry);
}

function applyToHistory(state: LogState, entry: EntryBody): void {
  const { history, run, inbox } = state;
  switch (entry.type) {
    case 'user_message':
      history.push(userMessage(entry, entry.prompt === undefined ? [] : takeImages(inbox, entry.messageId ?? run.id)));
      break;
    case 'step_finished':
      history.push(assistantMessage(entry, run.openCalls));
      break;
    case 'step_discarded':
      if (entry.error?.code === 'invalid_history') state.history = history.map(withoutReasoning);
      if (entry.error?.code === 'image_rejected') state.history = history.map(withoutImages);
      break;
    case 'tool_result':
      addResult(history, entry);
      break;
    case 'context_compacted':
    case 'project_forked':
      state.history = copyJson(entry.history);
      break;
    case 'run_finished':
      // A run can end before the model is told of it. "Try again" must still mean something.
      if (!run.prompted) history.push(userMessage(run, takeImages(inbox, run.id)));
      break;
  }
}

export function applyToPreviewErrors(state: Pick<LogState, 'previewErrors'>, entry: EntryBody): void {
  const isPrompt = entry.type === 'user_message' && entry.prompt !== undefined && !entry.messageId;
  if (isPrompt || entry.type === 'checkpoint') state.previewErrors = [];
  if (entry.type === 'preview_errors') state.previewErrors = [...new Set([...state.previewErrors, ...entry.messages])];
}

/** What outlasts a run, besides the history and the files. */
function applyToProject(state: LogState, entry: EntryBody): void {
  switch (entry.type) {
    case 'run_started':
      if (!state.hasOfferedPlan) state.waitingPlan = undefined;
      state.hasOfferedPlan = false;
      break;
    case 'plan':
      state.waitingPlan = { planId: entry.planId, text: entry.text };
      state.hasOfferedPlan = true;
      break;
    case 'usage':
      state.usage = addUsage(state.usage, entry.usage);
      break;
    case 'run_finished':
      state.changedFiles = [...new Set([...state.changedFiles, ...entry.changedFiles])];
      break;
  }
}
