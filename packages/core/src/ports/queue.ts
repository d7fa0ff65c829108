/**
 * Notifies workers that a project has work. The project's log defines the work, so a duplicate job is harmless. The
 * engine also finds work whose job was lost in a crash or an outage. Test a custom queue with `queueConformance()`.
 */
export interface RunQueue {
  /**
   * Adds a job for a project, without waiting for a worker. One worker must then be called with exactly this id, and
   * that call must start after `enqueue()` was called. A job that is already running does not count. The queue may
   * merge the job with a job of the same project that has not started.
   */
  enqueue(projectId: string): Promise<void>;
  /**
   * Starts passing jobs to `worker` in the order that they were queued, including jobs that were queued earlier. The
   * queue decides how many jobs run in parallel. The engine calls `consume()` at most once, and `worker` never rejects.
   */
  consume(worker: (projectId: string) => Promise<void>): void;
  /**
   * Stops starting jobs, and waits for the running jobs, which may still call `enqueue()`. Jobs that have not started
   * remain available to other instances on the same backend. The method must be safe to call twice, and on a queue that
   * was never used.
   */
  close(): Promise<void>;
}
