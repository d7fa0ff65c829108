import { LogView } from '../log/log-view.js';
import type { ProjectLog } from '../log/project-log.js';
import { assertOpen, expiryTimers, openQuestions } from '../log/questions.js';
import type { RunState } from '../log/state.js';
import type { Entry, EntryBody } from '../protocol/events.js';

export type Settlement = Extract<EntryBody, { type: 'question_answered' | 'question_expired' }>;

const QUESTION_ENTRIES: Entry['type'][] = [
  'run_started',
  'question',
  'question_answered',
  'question_expired',
  'abort_requested',
  'run_finished',
];

/** Appends an answer or a timeout, if the question is still open. Of those that race, on any nodes, one gets in. */
export async function settleQuestion(
  log: ProjectLog,
  settlement: Settlement,
  onEntry: (entry: Entry) => void,
): Promise<void> {
  const view = await LogView.open(log, { types: QUESTION_ENTRIES, onEntry });
  await view.commit(({ run }) => {
    assertOpen(run, settlement);
    return { entries: [settlement], ...(openQuestions(run).length === 1 && { dueAt: 0 }) };
  });
}

/** The deadlines of the runs that this process has parked. They are in the log too, so any worker can set them again. */
export class QuestionDeadlines {
  private readonly onExpired: (projectId: string, questionId: string) => void;
  private readonly cancels = new Map<string, () => void>();

  constructor(onExpired: (projectId: string, questionId: string) => void) {
    this.onExpired = onExpired;
  }

  set(projectId: string, run: RunState): void {
    this.clear(projectId);
    this.cancels.set(
      projectId,
      expiryTimers(run, (questionId) => this.onExpired(projectId, questionId)),
    );
  }

  clear(projectId: string): void {
    this.cancels.get(projectId)?.();
    this.cancels.delete(projectId);
  }

  close(): void {
    for (const projectId of this.cancels.keys()) this.clear(projectId);
  }
}
