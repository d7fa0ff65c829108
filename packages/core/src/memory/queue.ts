import type { RunQueue } from '../ports/queue.js';

/** A queue within one process. It starts each job at once, or as soon as there is a worker. */
export function memoryQueue(): RunQueue {
  const waiting: string[] = [];
  const running = new Set<Promise<void>>();
  let worker: ((projectId: string) => Promise<void>) | undefined;

  function dispatch(): void {
    if (!worker) return;
    for (const projectId of waiting.splice(0)) {
      const job = worker(projectId).finally(() => running.delete(job));
      running.add(job);
    }
  }

  return {
    async enqueue(projectId) {
      waiting.push(projectId);
      dispatch();
    },
    consume(next) {
      worker = next;
      dispatch();
    },
    async close() {
      worker = undefined;
      await Promise.all(running);
    },
  };
}
