import { BuildloopError } from '../protocol/errors.js';
import type { Entry } from '../protocol/events.js';
import type { ProjectLog } from './project-log.js';
import { applyEntry, initialState, type LogState } from './state.js';

/** Folds a log as far as a checkpoint, or to its end. Throws `not_found` if there is no such project or checkpoint. */
export async function stateAt(
  log: ProjectLog,
  checkpointId: string | undefined,
  types?: Entry['type'][],
): Promise<LogState> {
  const state = initialState();
  const isThere = (): boolean => checkpointId !== undefined && state.files.checkpointId === checkpointId;
  for await (const entry of log.read(0, (await log.existing()).seq, types)) {
    // A step's results follow its checkpoint, and belong with it.
    if (isThere() && entry.type !== 'tool_result') break;
    applyEntry(state, entry);
  }
  if (checkpointId === undefined || isThere()) return state;
  throw new BuildloopError(
    'not_found',
    `Project "${log.projectId}" has no such checkpoint. Use an id from checkpoints.list().`,
  );
}
