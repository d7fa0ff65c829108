import type { Entry } from '../protocol/events.js';
import { LogView } from './log-view.js';
import type { ProjectLog } from './project-log.js';
import type { LogState } from './state.js';

const FILE_ENTRIES: Entry['type'][] = ['checkpoint', 'run_started', 'run_parked', 'run_resumed', 'run_finished'];

/** A view of what a project's files are, and of whether a run is at work on them. */
export function filesOf(log: ProjectLog, onEntry: (entry: Entry) => void): Promise<LogView> {
  return LogView.open(log, { types: FILE_ENTRIES, onEntry });
}

export function hasNoWorker({ run }: LogState): boolean {
  return run.finished || run.parked;
}
