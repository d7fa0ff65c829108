import { BuildloopError } from '../protocol/errors.js';
import type { BodyOf, BuildEvent, Delta, Entry, EntryBody, Mode, RunOutcome } from '../protocol/events.js';
import type { Message, ToolCall, ToolResult } from '../protocol/messages.js';
import type { Usage } from '../protocol/usage.js';
import { planAfter } from './plans.js';
import type { RunState } from './run-state.js';
import { applyEntry, changedInRun, initialState, isLogState, type LogState } from './state.js';
import { mayHaveBegun, replyTo, userRefusal } from './waits.js';

/** The state of the conversation and of the latest run, computed from the project's log. */
export interface JournalState {
  /** The conversation: the result of the last compaction, if any, and every message since. */
  readonly history: readonly Message[];
  /** The state of the latest run. */
  readonly run: {
    /** The run's id. */
    readonly id: string;
    /** Whether the run builds or plans. */
    readonly mode: Mode;
    /** Whether a `user_message` entry has added the run's prompt to the history. */
    readonly prompted: boolean;
    /** The number of turns that the run has used. */
    readonly turns: number;
    /** The run's tokens and cost so far. */
    readonly usage: Usage;
    /** The tool calls that are recorded but have no result yet. */
    readonly openCalls: readonly ToolCall[];
    /** The questions that the run has recorded, oldest first. */
    readonly questions: readonly Readonly<{ questionId: string; callId: string; answer?: string; expired?: boolean }>[];
  };
}

/** The object through which a loop records entries and emits live events. */
export interface Journal {
  /** The state after all entries so far. Each call to `record()` updates this object in place. */
  readonly state: JournalState;
  /** Appends the entries to the log atomically. Resolves with the numbered entries once they are stored. */
  record(...entries: EntryBody[]): Promise<Entry[]>;
  /** Sends a live event to the project's readers. The event is not stored. */
  emit(delta: Delta): void;
}

/** A journal as the engine sees it. The rest of its state is no part of the API, so that it stays free to change. */
export interface EngineJournal extends Journal {
  readonly state: LogState;
}

/** Takes back a journal that was handed to a caller's loop, which may have wrapped its methods. */
export function asEngineJournal(journal: Journal): EngineJournal {
  if (isLogState(journal?.state)) return journal as EngineJournal;
  const message =
    "Invalid input to run(). journal: must have the same state object as the orchestrator's journal, not a copy";
  throw new BuildloopError('invalid_input', message);
}

/** Gives entries the present time. */
export function timed(bodies: EntryBody[]): EntryBody[] {
  const at = Date.now();
  return bodies.map((body) => ({ ...body, at }));
}

/** Numbers entries that follow entry `after`. */
export function numbered(bodies: EntryBody[], after: number): Entry[] {
  return bodies.map((body, index) => ({ ...body, seq: after + index + 1 }));
}

/** The journal of a loop that stands alone: it keeps the state, and stores nothing. */
export function transientJournal(history?: Message[]): EngineJournal {
  const state = initialState(history);
  let seq = 0;
  return {
    state,
    async record(...bodies) {
      const entries = numbered(timed(bodies), seq);
      seq += entries.length;
      for (const entry of entries) applyEntry(state, entry);
      return entries;
    },
    emit() {},
  };
}

/** A journal that also tells a listener of all that goes through it. */
export function tapped(journal: EngineJournal, listener: (event: BuildEvent) => void): EngineJournal {
  return {
    state: journal.state,
    async record(...bodies) {
      const entries = await journal.record(...bodies);
      for (const entry of entries) listener(entry);
      return entries;
    },
    emit(delta) {
      journal.emit(delta);
      listener(delta);
    },
  };
}

export function interruptedResult({ callId, name }: Pick<ToolCall, 'callId' | 'name'>): ToolResult {
  const output =
    'Interrupted before it gave a result. It may or may not have taken effect, so check before relying on it.';
  return { callId, name, output, isError: true };
}

/** The entries that end a run. However it ended, no call is left without a result. */
export function closingEntries(state: LogState, outcome: RunOutcome): EntryBody[] {
  const { run } = state;
  const results = run.openCalls.map((call): EntryBody => ({ type: 'tool_result', ...closingResult(call, run) }));
  const { id: runId, usage, verdict } = run;
  const plan = planAfter(state, outcome);
  const result = {
    ...outcome,
    usage,
    changedFiles: changedInRun(state),
    ...(verdict && { verdict }),
    ...(plan && outcome.status === 'completed' && { plan }),
  };
  return [
    ...results,
    ...(plan ? [{ type: 'plan', ...plan } as const] : []),
    { type: 'run_finished', runId, ...result },
  ];
}

function closingResult(call: ToolCall, run: RunState): Omit<BodyOf<'tool_result'>, 'type'> {
  const interrupted = interruptedResult(call);
  const reply = replyTo(call, run);
  if (reply) return { ...interrupted, output: reply, isError: false };
  const refusal = userRefusal(call, run);
  if (refusal) return { ...interrupted, output: refusal, denied: true };
  const unrun = mayHaveBegun(run) ? undefined : 'Not run: the run ended while it waited for the user.';
  return { ...interrupted, output: unrun ?? interrupted.output };
}
