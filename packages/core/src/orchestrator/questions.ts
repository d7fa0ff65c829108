import type { ProjectLog } from '../log/project-log.js';
import { assertOpen, expiryTimers } from '../log/questions.js';
import { applyEntry, initialState, type RunState } from '../log/state.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Entry, EntryBody } from '../protocol/events.js';

export type Settlement = Extract<EntryBody, { type: 'question_answered' | 'question_expired' }>;

/** Appends an answer or a timeout, if the question is still open. Of those that race, on any nodes, one gets in. */
export async function settleQuestion(log: ProjectLog, settlement: Settlement): Promise<Entry> {
  if (!(await log.project())) throw new BuildloopError('not_found', `There is no project "${log.projectId}".`);
  const state = initialState();
  let ifSeq = 0;
  while (true) {
    for await (const entry of log.read(ifSeq)) {
      applyEntry(state, entry);
      ifSeq = entry.seq;
    }
    assertOpen(state.run, settlement);
    const seq = await log.append([settlement], { ifSeq });
    if (seq !== undefined) return { ...settlement, seq };
  }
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
