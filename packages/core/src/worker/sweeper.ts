import type { RunQueue } from '../ports/queue.js';
import type { Store } from '../ports/store.js';

/** After a whole host has died, its runs come back this many at a time. */
const PROJECTS_PER_SWEEP = 100;

/** Queues the runs that need a worker and have none: after a crash, a handover, a lost job or a question's deadline. */
export function startSweeper(options: {
  store: Store;
  queue: RunQueue;
  intervalMs: number;
  queueTimeoutMs: number;
  /** The project has been due, with no worker, at every sweep for `queueTimeoutMs`. */
  onOverdue(projectId: string): Promise<void>;
  onError(error: unknown): void;
}): { close(): Promise<void> } {
  const { store, queue, intervalMs, queueTimeoutMs, onOverdue, onError } = options;
  let dueSince = new Map<string, number>();
  let timer: NodeJS.Timeout | undefined;
  let sweeping: Promise<void>;

  async function sweep(): Promise<void> {
    try {
      const due = await store.dueProjects(PROJECTS_PER_SWEEP);
      const now = performance.now();
      dueSince = new Map(due.map((projectId) => [projectId, dueSince.get(projectId) ?? now]));
      // These come first, since they need no queue.
      for (const [projectId, since] of dueSince) {
        if (now - since >= queueTimeoutMs && dueSince.delete(projectId)) await onOverdue(projectId);
      }
      for (const projectId of dueSince.keys()) await queue.enqueue(projectId);
    } catch (error) {
      onError(error);
    }
    timer = setTimeout(() => {
      sweeping = sweep();
    }, intervalMs).unref();
  }

  // Not at once, so that the caller can add its listeners first.
  sweeping = Promise.resolve().then(sweep);
  return {
    async close() {
      await sweeping;
      clearTimeout(timer);
    },
  };
}
