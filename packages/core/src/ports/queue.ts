/** Tells workers that a project has work. The log says what the work is, so a duplicate job is harmless. */
export interface RunQueue {
  enqueue(projectId: string): Promise<void>;
  /** Starts giving jobs to `worker`, which never rejects. */
  consume(worker: (projectId: string) => Promise<void>): void;
  /** Stops giving out jobs, and waits for those in progress. */
  close(): Promise<void>;
}
