import type { RunQueue } from '../ports/queue.js';

/**
 * Creates a run queue that works within one process. The queue starts each job as soon as there is a worker, with no
 * limit on concurrency. This is the default `queue` of an `Orchestrator`.
 *
 * @example
 * ```ts
 * import { memoryQueue, Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox, queue: memoryQueue() });
 * ```
 */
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
