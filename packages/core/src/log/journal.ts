import type { BuildEvent, Delta, Entry, EntryBody, RunOutcome } from '../protocol/events.js';
import type { Message, ToolCall, ToolResult } from '../protocol/messages.js';
import { lastWords } from './history.js';
import { mayHaveBegun, replyTo, userRefusal } from './questions.js';
import { applyEntry, changedInRun, initialState, type LogState, type RunState } from './state.js';

/** Where a loop writes what happens. */
export interface Journal {
  /** Folded from all the entries so far, and updated in place by each `record`. Do not change it. */
  readonly state: LogState;
  /** Appends entries together, and resolves once they are durable. */
  record(...entries: EntryBody[]): Promise<Entry[]>;
  /** Sends a live event to whoever is watching. */
  emit(delta: Delta): void;
}

/** Numbers entries that follow entry `after`. */
export function numbered(bodies: EntryBody[], after: number): Entry[] {
  return bodies.map((body, index) => ({ ...body, seq: after + index + 1 }));
}

/** The journal of a loop that stands alone: it keeps the state, and stores nothing. */
export function transientJournal(history?: Message[]): Journal {
  const state = initialState(history);
  let seq = 0;
  return {
    state,
    async record(...bodies) {
      const entries = numbered(bodies, seq);
      seq += entries.length;
      for (const entry of entries) applyEntry(state, entry);
      return entries;
    },
    emit() {},
  };
}

/** A journal that also tells a listener of all that goes through it. */
export function tapped(journal: Journal, listener: (event: BuildEvent) => void): Journal {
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
  const isComplete = outcome.status === 'completed';
  const text = run.mode === 'plan' && isComplete && run.turns > 0 && lastWords(state.history);
  const plan = text && { planId: runId, text };
  // A build that took no step, as for want of credit, leaves its plan to be approved again.
  const offered = plan || (run.planId && run.turns === 0 && !isComplete && state.plan);
  const result = {
    ...outcome,
    usage,
    changedFiles: changedInRun(state),
    ...(verdict && { verdict }),
    ...(plan && { plan }),
  };
  return [
    ...results,
    ...(offered ? [{ type: 'plan', ...offered } as const] : []),
    { type: 'run_finished', runId, ...result },
  ];
}

function closingResult(call: ToolCall, run: RunState): ToolResult {
  const interrupted = interruptedResult(call);
  const reply = replyTo(call, run);
  if (reply) return { ...interrupted, output: reply, isError: false };
  const unrun = mayHaveBegun(run) ? undefined : 'Not run: the run ended while it waited for the user.';
  return { ...interrupted, output: userRefusal(call, run) ?? unrun ?? interrupted.output };
}
