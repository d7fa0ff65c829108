// A view is folded from its stored snapshot, so its cost does not follow the length of the log. The log stays the only truth.
import { deserialize, serialize } from 'node:v8';
import type { Snapshot } from '../ports/store.js';
import type { ProjectLog } from './project-log.js';
import type { View } from './views.js';

/** A reader that is this many entries past the snapshot stores a new one. It is a few runs. */
export const SNAPSHOT_EVERY = 100;
/** A digest of the code that folds, which a test keeps current. A snapshot that other code made is not used. */
export const FOLDING_CODE = 'f12787457f3fa7ff';

export interface Folded<State> {
  state: State;
  /** The number of the last entry that it covers. */
  seq: number;
}

/** Folds a log as far as `until` or its end, or further if the snapshot is. Throws `not_found` if there is no such project. */
export async function fold<State>(log: ProjectLog, view: View<State>, until?: number): Promise<Folded<State>> {
  const { store, projectId } = log;
  const { seq: length, createdAt: ifCreatedAt } = await log.existing();
  const end = until ?? length;
  const name = end >= SNAPSHOT_EVERY && view.snapshot;
  const stored = name && (await log.retrying(() => store.getSnapshot(projectId, name)));
  const { state, seq } = (stored && opened<State>(stored)) || { state: view.initial(), seq: 0 };
  for await (const entry of log.read(seq, end, view.types)) view.apply(state, entry);

  if (name && end - seq >= SNAPSHOT_EVERY) {
    const bytes = serialize({ code: FOLDING_CODE, state });
    // A store that takes no writes, as on a full disk, can still be read.
    await store.putSnapshot(projectId, name, { seq: end, bytes }, { ifCreatedAt }).catch(() => {});
  }
  return { state, seq: Math.max(seq, end) };
}

function opened<State>({ seq, bytes }: Snapshot): Folded<State> | undefined {
  try {
    const { code, state } = deserialize(bytes);
    return code === FOLDING_CODE ? { state, seq } : undefined;
  } catch {
    // A later version of Node wrote it.
    return undefined;
  }
}
