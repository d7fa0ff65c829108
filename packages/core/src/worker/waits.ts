import { openLedger } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunState } from '../log/run-state.js';
import { WAITS } from '../log/views.js';
import { assertOpen, expiryTimers, openWaits, type Settlement } from '../log/waits.js';

/** Appends an answer, a decision or a timeout, if what it settles is still open. Of those that race, on any nodes, one gets in. */
export async function settleWait(log: ProjectLog, settlement: Settlement): Promise<void> {
  const view = await openLedger(log, WAITS);
  await view.commit((run) => {
    assertOpen(run, settlement);
    return { entries: [settlement], ...(openWaits(run).length === 1 && { dueAt: 0 }) };
  });
}

/** The deadlines of the runs that this process has parked. They are in the log too, so any worker can set them again. */
export class WaitDeadlines {
  private readonly onExpired: (projectId: string, expiry: Settlement) => void;
  private readonly cancels = new Map<string, () => void>();

  constructor(onExpired: (projectId: string, expiry: Settlement) => void) {
    this.onExpired = onExpired;
  }

  set(projectId: string, run: RunState): void {
    this.clear(projectId);
    this.cancels.set(
      projectId,
      expiryTimers(run, (expiry) => this.onExpired(projectId, expiry)),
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
