/**
 * Tells workers that a project has work. The log says what the work is, so a duplicate job is harmless, and the
 * sweeper makes up for one that is lost in a crash or an outage. `queueConformance` tests this contract.
 */
export interface RunQueue {
  /**
   * Causes a call to one worker, with this exact id, that starts after `enqueue` was called: a job in progress does
   * not count. It may merge with a job of the same project that has not started. It does not wait for a worker.
   */
  enqueue(projectId: string): Promise<void>;
  /**
   * Starts giving jobs to `worker`, in the order queued and including those queued earlier. The queue chooses how many
   * run at once. It is called at most once, and `worker` never rejects.
   */
  consume(worker: (projectId: string) => Promise<void>): void;
  /**
   * Starts no job from now on, and waits for those in progress, which may still enqueue. Jobs that have not started
   * stay for any other instance on the same backend. It is safe to call twice, and on a queue that was never used.
   */
  close(): Promise<void>;
}
