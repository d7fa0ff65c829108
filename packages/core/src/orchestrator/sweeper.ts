import type { RunQueue } from '../ports/queue.js';
import type { Store } from '../ports/store.js';

/** After a whole host has died, its runs come back this many at a time. */
const PROJECTS_PER_SWEEP = 100;

/** Queues the runs that need a worker and have none: after a crash, a handover, a lost job or a question's deadline. */
export function startSweeper(options: {
  store: Store;
  queue: RunQueue;
  intervalMs: number;
  onError(error: unknown): void;
}): { close(): Promise<void> } {
  const { store, queue, intervalMs, onError } = options;
  let timer: NodeJS.Timeout | undefined;
  let sweeping: Promise<void>;

  async function sweep(): Promise<void> {
    try {
      for (const projectId of await store.dueProjects(PROJECTS_PER_SWEEP)) await queue.enqueue(projectId);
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
