import type { ErrorInfo } from '../protocol/errors.js';
import type { Actor, BodyOf, EntryBody, FileVersion, FinishReason, Mode } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import type { Selection } from '../protocol/selection.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';
import type { Verdict } from '../protocol/verdict.js';
import { copyJson } from '../text/map-strings.js';
import { callIn } from './history.js';

/** What the model has asked the user. */
export interface QuestionState {
  questionId: string;
  callId: string;
  secret?: string;
  expiresAt?: number;
  answer?: string;
  expired?: boolean;
}

/** Whether a call may run. */
export interface ApprovalState {
  approvalId: string;
  callId: string;
  expiresAt?: number;
  decision?: 'allow' | 'deny';
  /** Why it was denied. */
  reason?: string;
  expired?: boolean;
}

/** One way in which a call has failed, since that call last succeeded. */
interface RepeatedError {
  key: string;
  name: string;
  target?: string;
  /** The turns in which it came. */
  turns: number[];
  output: string;
}

/** What a run has put to the user, and whether it can still take an answer. */
export interface Waits {
  id: string;
  questions: QuestionState[];
  approvals: ApprovalState[];
  abortRequested: boolean;
  finished: boolean;
}

/** The counters of the latest run. */
export interface RunState extends Waits {
  prompt: string;
  mode: Mode;
  selection?: Selection;
  /** The model that the caller picked. */
  model?: string;
  actor?: Actor;
  /** The model that routing or a failover has moved to. */
  switchedTo?: string;
  failedModels: string[];
  /** How the attempts at the present turn have failed, on the present model. */
  failures: Pick<ErrorInfo, 'code' | 'reason'>[];
  /** How many have failed, on any model. */
  failedAttempts: number;
  /** Whether the prompt has joined the history. */
  prompted: boolean;
  turns: number;
  usage: Usage;
  /** Calls that are recorded and have no result yet. */
  openCalls: ToolCall[];
  /** By the id of such a call, its masks that stand for the model's own words. */
  spelledOut: Map<string, string[]>;
  /** Whether those are known not to have begun, since they have waited for an approval. */
  callsHeld: boolean;
  /** What the researchers of open calls have done so far. */
  research: BodyOf<'research_step'>[];
  errors: RepeatedError[];
  /** Whether a check has sent the model back to work. */
  isRepairing: boolean;
  /** The checks whose warnings the model has been sent. */
  warned: string[];
  verdict?: Verdict;
  /** The calls of the latest step that have put a question, by its id. */
  askers: Map<string, ToolCall | undefined>;
  /** Why the latest step ended, if it held no calls and nothing has been said to the model since. */
  stopped?: FinishReason;
  /** Whether it has given up its worker, and no other has taken it up. */
  parked: boolean;
  /** How many of its workers have died. */
  crashes: number;
  /** What each file that it has changed was before. */
  filesBefore: Map<string, FileVersion | undefined>;
  /** The same, but as of the user's last edit of each, so that undoing these loses none. */
  ownChanges: Map<string, FileVersion | undefined>;
}

export function noWaits(runId: string): Waits {
  return { id: runId, questions: [], approvals: [], abortRequested: false, finished: false };
}

export function newRun({
  runId,
  prompt,
  mode,
  selection,
  model,
  actor,
}: Omit<BodyOf<'run_started'>, 'type'>): RunState {
  return {
    ...noWaits(runId),
    prompt,
    mode: mode ?? 'build',
    selection: copyJson(selection),
    model,
    actor: actor && { ...actor },
    failedModels: [],
    failures: [],
    failedAttempts: 0,
    prompted: false,
    turns: 0,
    usage: noUsage(),
    openCalls: [],
    spelledOut: new Map(),
    callsHeld: false,
    research: [],
    errors: [],
    isRepairing: false,
    warned: [],
    askers: new Map(),
    parked: false,
    crashes: 0,
    filesBefore: new Map(),
    ownChanges: new Map(),
  };
}

export function applyToRun(run: RunState, entry: EntryBody): void {
  applyToWaits(run, entry);
  switch (entry.type) {
    case 'user_message':
      run.prompted ||= entry.prompt !== undefined;
      // What follows new words of the user's is their work, and no repair.
      if (entry.messageId) run.isRepairing = false;
      run.stopped = undefined;
      break;
    case 'tool_call':
      run.openCalls.push(callIn(entry));
      if (entry.spelledOut) run.spelledOut.set(entry.callId, [...entry.spelledOut]);
      break;
    case 'step_finished':
      run.turns++;
      run.askers.clear();
      run.callsHeld = false;
      run.verdict = undefined;
      run.failedAttempts = 0;
      run.failures = [];
      run.stopped = run.openCalls.length === 0 ? entry.finishReason : undefined;
      break;
    case 'step_discarded':
      run.failedAttempts++;
      if (entry.error) run.failures.push({ code: entry.error.code, reason: entry.error.reason });
      break;
    case 'tool_result':
      countError(run, entry);
      run.openCalls = run.openCalls.filter((call) => call.callId !== entry.callId);
      run.research = run.research.filter((step) => step.callId !== entry.callId);
      break;
    case 'research_step':
      run.research.push(copyJson(entry));
      break;
    case 'check_failed':
      run.isRepairing = true;
      run.warned.push(...(entry.warned ?? []));
      // As a target of its own, it is not made good by a tool of the same name.
      countError(run, { ...entry, name: `The check "${entry.name}"`, target: entry.errorKey, isError: true });
      break;
    case 'verdict':
      // One between runs is that of `projects.check()`.
      if (!run.finished) run.verdict = verdictIn(entry);
      break;
    case 'model_switched':
      run.switchedTo = entry.to;
      if (entry.reason === 'failover') run.failedModels.push(entry.from);
      run.failures = [];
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
      break;
    case 'question':
      run.askers.set(
        entry.questionId,
        run.openCalls.find(({ callId }) => callId === entry.callId),
      );
      break;
    case 'approval_requested':
    case 'calls_released':
      run.callsHeld = entry.type === 'approval_requested';
      break;
  }
}

export function applyToWaits(run: Waits, entry: EntryBody): void {
  switch (entry.type) {
    case 'question':
      run.questions.push({
        questionId: entry.questionId,
        callId: entry.callId,
        expiresAt: entry.expiresAt,
        secret: entry.secret,
      });
      break;
    case 'question_answered':
    case 'question_expired': {
      const question = run.questions.find(({ questionId }) => questionId === entry.questionId);
      Object.assign(question ?? {}, entry.type === 'question_expired' ? { expired: true } : { answer: entry.answer });
      break;
    }
    case 'approval_requested':
      run.approvals.push({ approvalId: entry.approvalId, callId: entry.callId, expiresAt: entry.expiresAt });
      break;
    case 'approval_decided':
    case 'approval_expired': {
      const approval = run.approvals.find(({ approvalId }) => approvalId === entry.approvalId);
      const settled =
        entry.type === 'approval_expired' ? { expired: true } : { decision: entry.decision, reason: entry.reason };
      Object.assign(approval ?? {}, settled);
      break;
    }
    case 'abort_requested':
      run.abortRequested ||= entry.runId === run.id;
      break;
    case 'run_finished':
      run.finished = true;
      break;
  }
}

export function verdictIn(entry: BodyOf<'verdict'> & { seq?: number; at?: number }): Verdict {
  const { type: _type, seq: _seq, at: _at, ...verdict } = entry;
  return copyJson(verdict);
}

function countError(
  run: RunState,
  { name, target, errorKey: key, wrote, output, isError }: Omit<BodyOf<'tool_result'>, 'type' | 'callId'>,
): void {
  // A call that was too broken to have a target is made good by any success of its tool.
  if (!isError) run.errors = run.errors.filter((error) => error.name !== name || (error.target ?? target) !== target);
  if (wrote) run.errors = run.errors.filter((error) => error.target !== target);
  if (!key) return;
  const known = run.errors.find((error) => error.key === key);
  if (!known) run.errors.push({ key, name, target, turns: [run.turns], output });
  else if (!known.turns.includes(run.turns)) known.turns.push(run.turns);
}
