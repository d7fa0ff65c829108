import { posix } from 'node:path';
import type { ErrorCode } from '../protocol/errors.js';
import type { Actor, EntryBody, FileVersion, FinishReason, Mode, Plan, Verdict } from '../protocol/events.js';
import type { Message, ToolCall } from '../protocol/messages.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';
import { applyCheckpoint, type FileState, isSameFile, markTold, noFiles } from './file-state.js';
import { addResult, assistantMessage, callIn, userMessage, withoutImages, withoutReasoning } from './history.js';
import { applyToInbox, emptyInbox, type Inbox, takeImages } from './inbox.js';

type Body<Type extends EntryBody['type']> = Extract<EntryBody, { type: Type }>;

/** What a run waits for a person to settle: the model's question, or whether a call may run. */
export interface QuestionState {
  kind: 'question' | 'approval';
  /** Or the approval's id. */
  questionId: string;
  callId: string;
  turn: number;
  call?: ToolCall;
  expiresAt?: number;
  /** For an approval, the decision. */
  answer?: string;
  /** Why an approval was denied. */
  reason?: string;
  expired?: boolean;
}

/** One way in which a call has failed, since that call last succeeded. */
export interface RepeatedError {
  key: string;
  name: string;
  target?: string;
  /** The turns in which it came. */
  turns: number[];
  output: string;
}

/** The counters of the latest run. */
export interface RunState {
  id: string;
  prompt: string;
  mode: Mode;
  /** The plan that it builds. */
  planId?: string;
  /** The model that the caller picked. */
  model?: string;
  actor?: Actor;
  /** The model that routing or a failover has moved to. */
  switchedTo?: string;
  failedModels: string[];
  /** How the attempts at the present turn have failed, on the present model. */
  failures: ErrorCode[];
  /** How many have failed, on any model. */
  failedAttempts: number;
  /** Whether the prompt has joined the history. */
  prompted: boolean;
  turns: number;
  usage: Usage;
  /** Calls that are recorded and have no result yet. */
  openCalls: ToolCall[];
  /** Whether those are known not to have begun, since they have waited for an approval. */
  callsHeld: boolean;
  /** What the researchers of open calls have done so far. */
  research: Body<'research_step'>[];
  errors: RepeatedError[];
  /** Whether a check has sent the model back to work. */
  isRepairing: boolean;
  /** The checks whose warnings the model has been sent. */
  warned: string[];
  verdict?: Verdict;
  questions: QuestionState[];
  /** Why the latest step ended, if it held no calls and nothing has been said to the model since. */
  stopped?: FinishReason;
  /** Whether it has given up its worker, and no other has taken it up. */
  parked: boolean;
  /** How many of its workers have died. */
  crashes: number;
  /** What each file that it has changed was before. */
  filesBefore: Map<string, FileVersion | undefined>;
  abortRequested: boolean;
  finished: boolean;
}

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
  /** The latest, open or not. */
  plan?: Plan;
  /** Of all runs. */
  usage: Usage;
  run: RunState;
}

function newRun({ runId: id, prompt, mode, planId, model, actor }: Omit<Body<'run_started'>, 'type'>): RunState {
  const lists = {
    failedModels: [],
    failures: [],
    openCalls: [],
    research: [],
    errors: [],
    warned: [],
    questions: [],
    filesBefore: new Map(),
  };
  const flags = { prompted: false, isRepairing: false, parked: false, abortRequested: false, finished: false };
  return {
    id,
    prompt,
    mode: mode ?? 'build',
    planId,
    callsHeld: false,
    model,
    actor: actor && { ...actor },
    crashes: 0,
    turns: 0,
    failedAttempts: 0,
    usage: noUsage(),
    ...lists,
    ...flags,
  };
}

const folded = new WeakSet<object>();

export function initialState(history: Message[] = []): LogState {
  const state: LogState = {
    history: structuredClone(history),
    changedFiles: [],
    files: noFiles(),
    inbox: emptyInbox(),
    previewErrors: [],
    usage: noUsage(),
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
  const { history, run, inbox } = state;
  applyToInbox(inbox, entry);
  switch (entry.type) {
    case 'run_started':
      state.run = newRun(entry);
      break;
    case 'user_message':
      history.push(userMessage(entry, entry.prompt === undefined ? [] : takeImages(inbox, entry.messageId ?? run.id)));
      run.prompted ||= entry.prompt !== undefined;
      // What follows new words of the user's is their work, and no repair.
      if (entry.messageId) run.isRepairing = false;
      else if (entry.prompt !== undefined) state.previewErrors = [];
      run.stopped = undefined;
      markTold(state.files);
      break;
    case 'tool_call':
      run.openCalls.push(callIn(entry));
      break;
    case 'step_finished':
      history.push(assistantMessage(entry, run.openCalls));
      run.turns++;
      run.callsHeld = false;
      run.verdict = undefined;
      run.failedAttempts = 0;
      run.failures = [];
      run.stopped = run.openCalls.length === 0 ? entry.finishReason : undefined;
      break;
    case 'step_discarded':
      run.failedAttempts++;
      if (entry.error) run.failures.push(entry.error.code);
      if (entry.error?.code === 'invalid_history') state.history = history.map(withoutReasoning);
      if (entry.error?.code === 'image_rejected') state.history = history.map(withoutImages);
      break;
    case 'tool_result':
      addResult(history, entry);
      countError(run, entry);
      noteRead(state, entry);
      run.openCalls = run.openCalls.filter((call) => call.callId !== entry.callId);
      run.research = run.research.filter((step) => step.callId !== entry.callId);
      break;
    case 'research_step':
      run.research.push(structuredClone(entry));
      break;
    case 'check_failed':
      run.isRepairing = true;
      run.warned.push(...(entry.warned ?? []));
      // As a target of its own, it is not made good by a tool of the same name.
      countError(run, { ...entry, name: `The check "${entry.name}"`, target: entry.errorKey, isError: true });
      break;
    case 'verdict':
      run.verdict = verdictIn(entry);
      state.files.warnings = [...entry.warnings];
      if (entry.status !== 'broken') state.files.unchecked.clear();
      if (entry.status === 'working') state.files.lastWorking = entry.checkpointId;
      break;
    case 'model_switched':
      run.switchedTo = entry.to;
      if (entry.reason === 'failover') run.failedModels.push(entry.from);
      run.failures = [];
      break;
    case 'context_compacted':
      state.history = structuredClone(entry.history);
      break;
    case 'question':
      ask(run, 'question', entry.questionId, entry);
      break;
    case 'approval_requested':
      ask(run, 'approval', entry.approvalId, entry);
      run.callsHeld = true;
      break;
    case 'calls_released':
      run.callsHeld = false;
      break;
    case 'plan':
      state.plan = { planId: entry.planId, text: entry.text };
      break;
    case 'question_answered':
      settle(run, entry.questionId, { answer: entry.answer });
      break;
    case 'approval_decided':
      settle(run, entry.approvalId, { answer: entry.decision, reason: entry.reason });
      break;
    case 'question_expired':
      settle(run, entry.questionId, { expired: true });
      break;
    case 'approval_expired':
      settle(run, entry.approvalId, { expired: true });
      break;
    case 'run_parked':
      run.parked = true;
      break;
    case 'run_resumed':
      run.parked = false;
      if (entry.crashed) run.crashes++;
      break;
    case 'usage':
      run.usage = addUsage(run.usage, entry.usage);
      state.usage = addUsage(state.usage, entry.usage);
      break;
    case 'checkpoint':
      for (const { path } of entry.reason === 'step' || (entry.reason === 'revert' && !run.finished)
        ? entry.changes
        : []) {
        if (!run.filesBefore.has(path)) run.filesBefore.set(path, state.files.tree.get(path));
      }
      for (const { path } of entry.reason === 'step' ? entry.changes : []) {
        if (!state.files.unchecked.has(path)) state.files.unchecked.set(path, state.files.tree.get(path));
      }
      applyCheckpoint(state.files, entry);
      state.previewErrors = [];
      if (entry.reason === 'revert' && !run.finished) state.files.reverted = 'broken';
      break;
    case 'preview_errors':
      state.previewErrors.push(...entry.messages);
      break;
    case 'project_forked':
      state.history = structuredClone(entry.history);
      for (const path of entry.unseen) state.files.unseen.set(path, { told: false });
      break;
    case 'abort_requested':
      run.abortRequested ||= entry.runId === run.id;
      break;
    case 'run_finished':
      // A run can end before the model hears of it. "Try again" must still mean something.
      if (!run.prompted) history.push(userMessage(run, takeImages(inbox, run.id)));
      state.changedFiles = [...new Set([...state.changedFiles, ...entry.changedFiles])];
      run.finished = true;
      break;
  }
}

export function verdictIn({ status, reasons, warnings, checkpointId, thumbnail }: Verdict): Verdict {
  return { status, reasons: [...reasons], warnings: [...warnings], checkpointId, ...(thumbnail && { thumbnail }) };
}

function ask(
  run: RunState,
  kind: QuestionState['kind'],
  questionId: string,
  { callId, expiresAt }: { callId: string; expiresAt?: number },
): void {
  const call = run.openCalls.find((open) => open.callId === callId);
  run.questions.push({ kind, questionId, callId, turn: run.turns, call, expiresAt });
}

function settle({ questions }: RunState, id: string, settlement: Partial<QuestionState>): void {
  Object.assign(questions.find(({ questionId }) => questionId === id) ?? {}, settlement);
}

/**
 * A read counts only once the model has been told of the edit, since an earlier one may have got the old content. It
 * must ask for the whole file. One that fails counts too, or a binary file could never be replaced.
 */
function noteRead({ run, files }: LogState, { callId, name }: Body<'tool_result'>): void {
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

function countError(
  run: RunState,
  { name, target, errorKey: key, wrote, output, isError }: Omit<Body<'tool_result'>, 'type' | 'callId'>,
): void {
  // A call that was too broken to have a target is made good by any success of its tool.
  if (!isError) run.errors = run.errors.filter((error) => error.name !== name || (error.target ?? target) !== target);
  if (wrote) run.errors = run.errors.filter((error) => error.target !== target);
  if (!key) return;
  const known = run.errors.find((error) => error.key === key);
  if (!known) run.errors.push({ key, name, target, turns: [run.turns], output });
  else if (!known.turns.includes(run.turns)) known.turns.push(run.turns);
}
