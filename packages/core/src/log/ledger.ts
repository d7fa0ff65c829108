import type { AppendOptions } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Entry, EntryBody } from '../protocol/events.js';
import type { ProjectLog } from './project-log.js';
import { fold } from './snapshots.js';
import type { View } from './views.js';

export type Commit = { entries: EntryBody[] } & Pick<AppendOptions, 'activeRunId' | 'dueAt'>;

/** What has been folded from a log, and a way to append to it that no other append can come between. */
export interface Ledger<State> {
  readonly state: State;
  /** Folds in what others have appended. */
  sync(): Promise<void>;
  /** Appends what `build` makes of the state. If the log has grown meanwhile, `build` is called again. */
  commit(build: (state: State) => Commit): Promise<Entry[]>;
}

/** The ledger of a command, which holds no lease. Throws `not_found` if there is no such project. */
export async function openLedger<State>(log: ProjectLog, view: View<State>): Promise<Ledger<State>> {
  const { state, seq: opened } = await fold(log, view);
  let position = opened;

  async function sync(): Promise<void> {
    const { seq } = await log.existing();
    if (seq < position) throw new BuildloopError('not_found', `Project "${log.projectId}" was deleted.`);
    for await (const entry of log.read(position, seq, view.types)) view.apply(state, entry);
    position = seq;
  }

  async function commit(build: (state: State) => Commit): Promise<Entry[]> {
    for (; ; await sync()) {
      const { entries: bodies, ...options } = build(state);
      if (bodies.length === 0) return [];
      const entries = await log.append(bodies, { ...options, ifSeq: position });
      if (!entries) continue;
      position += entries.length;
      for (const entry of entries) view.apply(state, entry);
      for (const entry of entries) log.onEvent(entry);
      return entries;
    }
  }

  return { state, sync, commit };
}

/** Folds a log as far as a checkpoint, or to its end. Throws `not_found` if there is no such project or checkpoint. */
export async function readView<State>(log: ProjectLog, view: View<State>, checkpointId?: string): Promise<State> {
  if (checkpointId === undefined) return (await fold(log, view)).state;
  const state = view.initial();
  let isThere = false;
  for await (const entry of log.read(0, (await log.existing()).seq, view.types)) {
    // A step's results follow its checkpoint, and belong with it.
    if (isThere && entry.type !== 'tool_result') break;
    view.apply(state, entry);
    isThere ||= entry.type === 'checkpoint' && entry.checkpointId === checkpointId;
  }
  if (isThere) return state;
  const message = `Project "${log.projectId}" has no such checkpoint. Use an id from checkpoints.list().`;
  throw new BuildloopError('not_found', message);
}
