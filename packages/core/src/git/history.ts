// A project's past as git sees it: its changes with their causes, and where it has met a repository.
import type { Blobs } from '../files/blobs.js';
import type { Ledger } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { FILES_AND_RUN, type FilesAndRun, type View } from '../log/views.js';
import type { Entry, EventOf, FileChange } from '../protocol/events.js';
import { head } from '../text/clip.js';
import type { Repository } from './repository.js';

const SUBJECT_CHARS = 72;
const SUBJECTS = { created: 'Start the project', revert: 'Go back to an earlier version' };

/** One checkpoint. */
interface Change {
  seq: number;
  checkpointId: string;
  /** `minor` is an install's or the running app's, and gets no commit of its own. */
  kind: 'work' | 'pull' | 'minor';
  /** Set on each that a run made. */
  runId?: string;
  /** An edit has none, and is named for the files that its commit has. */
  subject?: string;
  changes: FileChange[];
}

export type Sync = EventOf<'git_synced'>;

export interface GitHistory extends FilesAndRun {
  changes: Change[];
  /** Oldest first. */
  syncs: Sync[];
  current?: { runId: string; subject: string };
}

/** A project and one branch of a repository, for a push or a pull. */
export interface Meeting {
  log: ProjectLog;
  blobs: Blobs;
  ledger: Ledger<GitHistory>;
  repository: Repository;
  branch: string;
}

export const GIT_HISTORY: View<GitHistory> = {
  types: [...(FILES_AND_RUN.types ?? []), 'git_synced'],
  initial: () => ({ ...FILES_AND_RUN.initial(), changes: [], syncs: [] }),
  apply(history: GitHistory, entry: Entry): void {
    FILES_AND_RUN.apply(history, entry);
    if (entry.type === 'git_synced') history.syncs.push(structuredClone(entry));
    if (entry.type === 'run_started') history.current = { runId: entry.runId, subject: subjectOf(entry) };
    if (entry.type === 'run_finished') history.current = undefined;
    if (entry.type !== 'checkpoint') return;
    history.changes.push(changeOf(entry, history.current));
    if (entry.revertedTo) forgetUndonePulls(history, entry.revertedTo);
  },
};

/** A pull that has been reverted is as one never made. Otherwise the next push would undo the work of others. */
function forgetUndonePulls(history: GitHistory, revertedTo: string): void {
  const { changes, syncs } = history;
  const firstUndone = changes[changes.findIndex(({ checkpointId }) => checkpointId === revertedTo) + 1]?.seq ?? 0;
  const isBuiltOn = (pull: Sync): boolean =>
    syncs.some(
      ({ how, seq, url, branch }) => how === 'push' && seq > pull.seq && url === pull.url && branch === pull.branch,
    );
  history.syncs = syncs.filter((sync) => sync.seq < firstUndone || sync.how !== 'pull' || isBuiltOn(sync));
}

function changeOf(checkpoint: EventOf<'checkpoint'>, run: GitHistory['current']): Change {
  const { seq, checkpointId, reason, changes, pulled } = checkpoint;
  const change = { seq, checkpointId, changes: structuredClone(changes) };
  if (pulled) return { ...change, kind: 'pull', subject: 'Merge changes from another branch' };
  if (run && (reason === 'step' || reason === 'revert')) return { ...change, kind: 'work', ...run };
  const isMinor = reason === 'install' || changes.every(({ byApp }) => byApp);
  const subject = reason === 'created' || reason === 'revert' ? SUBJECTS[reason] : undefined;
  return { ...change, kind: isMinor ? 'minor' : 'work', subject };
}

/** The first line of the prompt, or of the plan that it approves. */
function subjectOf({ prompt, planId }: EventOf<'run_started'>): string {
  const lines = prompt
    .split('\n')
    .map((line) => line.replace(/^#+|\p{Cc}/gu, ' ').trim())
    .filter(Boolean);
  const line = (planId && lines[1]) || lines[0] || 'Change the app';
  return line.length > SUBJECT_CHARS ? `${head(line, SUBJECT_CHARS - 1)}…` : line;
}
