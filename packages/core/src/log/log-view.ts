import type { AppendOptions } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Entry, EntryBody } from '../protocol/events.js';
import { numbered } from './journal.js';
import type { ProjectLog } from './project-log.js';
import { applyEntry, initialState, type LogState } from './state.js';

export type Commit = { entries: EntryBody[] } & Pick<AppendOptions, 'activeRunId' | 'dueAt'>;

/** A log's folded state, and a way to append to it that no other append can come between. */
export interface Ledger {
  readonly state: LogState;
  /** Folds in what others have appended. */
  sync(): Promise<void>;
  /** Appends what `build` makes of the state. If the log has grown meanwhile, `build` is called again. */
  commit(build: (state: LogState) => Commit): Promise<Entry[]>;
}

interface LogViewOptions {
  /** Fold only these, which spares reading the conversation. */
  types?: Entry['type'][];
  onEntry?(entry: Entry): void;
}

/** The ledger of a command, which holds no lease. */
export class LogView implements Ledger {
  readonly state: LogState = initialState();
  private readonly log: ProjectLog;
  private readonly options: LogViewOptions;
  private seq = 0;

  /** Throws `not_found` if there is no such project. */
  static async open(log: ProjectLog, options: LogViewOptions = {}): Promise<LogView> {
    const view = new LogView(log, options);
    await view.sync();
    return view;
  }

  private constructor(log: ProjectLog, options: LogViewOptions) {
    this.log = log;
    this.options = options;
  }

  async sync(): Promise<void> {
    const { seq } = await this.log.existing();
    if (seq < this.seq) throw new BuildloopError('not_found', `Project "${this.log.projectId}" was deleted.`);
    for await (const entry of this.log.read(this.seq, seq, this.options.types)) applyEntry(this.state, entry);
    this.seq = seq;
  }

  async commit(build: (state: LogState) => Commit): Promise<Entry[]> {
    while (true) {
      const { entries: bodies, ...options } = build(this.state);
      if (bodies.length === 0) return [];
      if ((await this.log.append(bodies, { ...options, ifSeq: this.seq })) === undefined) {
        await this.sync();
        continue;
      }
      const entries = numbered(bodies, this.seq);
      this.seq += entries.length;
      for (const entry of entries) applyEntry(this.state, entry);
      for (const entry of entries) this.options.onEntry?.(entry);
      return entries;
    }
  }
}
