import { Serial } from '../async/serial.js';
import { twice } from '../async/twice.js';
import type { BusMessage } from '../ports/bus.js';
import type { Lease } from '../ports/store.js';
import { opensDraft } from '../protocol/draft.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Delta, Entry, EntryBody, RunOutcome } from '../protocol/events.js';
import { afterRun, isInInbox } from './inbox.js';
import { closingEntries, type EngineJournal } from './journal.js';
import type { Commit, Ledger } from './ledger.js';
import type { ProjectLog } from './project-log.js';
import { fold } from './snapshots.js';
import { applyEntry, initialState, type LogState } from './state.js';
import { nextChargeAt } from './unpaid.js';
import { WHOLE_LOG } from './views.js';

interface LogWriterOptions {
  log: ProjectLog;
  lease: Lease;
  /** Whether a gate charges for model calls. */
  isCharged: boolean;
  onAbortRequested(): void;
  onRecorded(): void;
}

/** The journal of the one worker that holds a project's lease. Others may append too, and it folds their entries in. */
export class LogWriter implements EngineJournal, Ledger<LogState> {
  readonly state: LogState = initialState();
  private readonly options: LogWriterOptions;
  private readonly serial = new Serial();
  private seq = 0;
  private draft = { openedAt: 0, deltas: [] as Delta[] };
  private unsubscribe?: () => void;
  /** A loop or tool that outlives its run must not write into the next one. */
  private ended = false;

  constructor(options: LogWriterOptions) {
    this.options = options;
  }

  /** The number of the last entry in `state`. */
  get position(): number {
    return this.seq;
  }

  async open(): Promise<void> {
    const { log } = this.options;
    this.unsubscribe = await log.bus.subscribe(log.projectId, (message) => this.handleMessage(message));
    await this.sync();
  }

  close(): void {
    this.ended = true;
    this.unsubscribe?.();
  }

  /** Folds in what others have appended. */
  sync(until?: number): Promise<void> {
    return this.serial.run(() => this.readOn(until));
  }

  record(...entries: EntryBody[]): Promise<Entry[]> {
    return this.commit(() => ({ entries }));
  }

  commit(build: (state: LogState) => Commit): Promise<Entry[]> {
    const checked = (state: LogState): Commit => {
      const { entries, ...options } = build(state);
      if (entries.some(({ type }) => type === 'run_started' || type === 'run_finished'))
        throw new BuildloopError(
          'invalid_input',
          "The orchestrator records a run's start and finish. A loop must not.",
        );
      const { id: runId, actor } = state.run;
      const payer = {
        runId,
        ...(actor && { actor: { ...actor } }),
        ...(this.options.isCharged && { chargeable: true as const }),
      };
      // A steering message may have been taken back since the loop saw it.
      const isWanted = (entry: EntryBody): boolean =>
        entry.type !== 'user_message' || !entry.messageId || isInInbox(state.inbox, entry.messageId);
      return {
        ...options,
        entries: entries.filter(isWanted).map((entry) => (entry.type === 'usage' ? { ...entry, ...payer } : entry)),
      };
    };
    return this.serial.run(() => (this.ended ? [] : this.append(checked)));
  }

  /** Gives each open call a result, ends the run, and starts the next or frees the project, in one transaction. */
  async finish(outcome: RunOutcome): Promise<void> {
    const { run } = this.state;
    this.ended = true;
    const closing = (state: LogState): Commit => {
      // An append that threw may still have been committed.
      const entries = run.finished ? [] : [...closingEntries(state, outcome), ...afterRun(state, outcome)];
      const next = entries.find((entry) => entry.type === 'run_started');
      return { entries, activeRunId: next?.runId ?? null, dueAt: next ? 0 : nextChargeAt(state.unpaid.values()) };
    };
    await this.serial.run(() => twice(() => this.append(closing)));
  }

  readonly emit: (delta: Delta) => void = (delta) => {
    if (this.ended) return;
    this.publishDraft(this.draft.deltas.push(delta) - 1);
    this.options.log.onEvent(delta);
  };

  private async append(build: (state: LogState) => Commit): Promise<Entry[]> {
    const { log, lease, onRecorded } = this.options;
    while (true) {
      const { entries: bodies, ...options } = build(this.state);
      if (bodies.length === 0) return [];
      const entries = await log.append(bodies, { ...options, lease, ifSeq: this.seq });
      if (!entries) {
        await this.readOn();
        continue;
      }
      for (const entry of entries) this.apply(entry);
      for (const entry of entries) log.onEvent(entry);
      onRecorded();
      return entries;
    }
  }

  private async readOn(until?: number): Promise<void> {
    const { log } = this.options;
    if (this.seq === 0) {
      const { state, seq } = await fold(log, WHOLE_LOG);
      const { draftOpenedAt: openedAt = 0, ...folded } = state;
      Object.assign(this.state, folded);
      this.seq = seq;
      this.draft = { openedAt, deltas: [] };
    } else for await (const entry of log.read(this.seq, until)) this.apply(entry);
    if (this.state.run.abortRequested && !this.state.run.finished) this.options.onAbortRequested();
  }

  private apply(entry: Entry): void {
    applyEntry(this.state, entry);
    this.seq = entry.seq;
    if (opensDraft(entry)) this.draft = { openedAt: entry.seq, deltas: [] };
  }

  private handleMessage(message: BusMessage): void {
    if (message.kind === 'draft_wanted' && this.draft.deltas.length > 0) this.publishDraft(0);
    // A read that fails here is made again when the lease is next renewed.
    if (message.kind === 'appended') this.sync(message.seq).catch(() => {});
  }

  private publishDraft(index: number): void {
    const { log } = this.options;
    const { openedAt, deltas } = this.draft;
    log.bus.publish(log.projectId, {
      kind: 'deltas',
      draft: openedAt,
      index,
      seq: this.seq,
      deltas: deltas.slice(index),
    });
  }
}
