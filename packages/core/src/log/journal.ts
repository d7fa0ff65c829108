import type { BuildEvent, Delta, Entry, EntryBody, RunOutcome } from '../protocol/events.js';
import type { Message, ToolCall, ToolResult } from '../protocol/messages.js';
import { lastWords } from './history.js';
import { isWaiting, replyTo } from './questions.js';
import { applyEntry, changedInRun, initialState, type LogState } from './state.js';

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
  const unrun = isWaiting(run) && { output: 'Not run: the run ended while it waited for the user.' };
  const results = run.openCalls.map((call): EntryBody => {
    const reply = replyTo(call, run);
    return { type: 'tool_result', ...interruptedResult(call), ...(reply ? { output: reply, isError: false } : unrun) };
  });
  const { id: runId, usage, verdict } = run;
  const plan = run.mode === 'plan' &&
    outcome.status === 'completed' && { planId: runId, text: lastWords(state.history) };
  const result = {
    ...outcome,
    usage,
    changedFiles: changedInRun(state),
    ...(verdict && { verdict }),
    ...(plan && { plan }),
  };
  return [
    ...results,
    ...(plan ? [{ type: 'plan', ...plan } as const] : []),
    { type: 'run_finished', runId, ...result },
  ];
}
