import { LogFollower } from '../log/follow.js';
import type { ProjectLog } from '../log/project-log.js';
import type { BuildEvent } from '../protocol/events.js';
import { type RunHandle, runHandle } from './run-handle.js';

/** Keeps track of who is following a log, so that nobody is left waiting for what will never come. */
export class Readers {
  private readonly ofProjects = new Set<LogFollower>();
  private readonly ofRuns = new Set<LogFollower>();

  /** A project's events, across runs. */
  async *project(log: ProjectLog, after: number, signal?: AbortSignal): AsyncGenerator<BuildEvent> {
    const follower = new LogFollower(log, after);
    const end = (): void => follower.endAtOnce();
    this.ofProjects.add(follower);
    signal?.addEventListener('abort', end);
    try {
      await follower.subscribe();
      if (signal?.aborted) end();
      follower.catchUp();
      yield* follower.events();
    } finally {
      this.ofProjects.delete(follower);
      signal?.removeEventListener('abort', end);
    }
  }

  /** One run, from a follower whose next entry is its `run_started` or `message_queued`. */
  run(runId: string, follower: LogFollower, abort: () => void): RunHandle {
    const run = runHandle(runId, follower, abort);
    this.ofRuns.add(follower);
    void run.result.then(() => this.ofRuns.delete(follower));
    return run;
  }

  /** Settles the result of a run whose worker could not record its end. */
  failRun(projectId: string, error: unknown): void {
    for (const follower of this.ofRuns) if (follower.log.projectId === projectId) void follower.end(error);
  }

  /** Ends the readers of a project that is gone. */
  endProject(projectId: string): void {
    for (const follower of this.ofProjects) if (follower.log.projectId === projectId) follower.endAtOnce();
  }

  /** Resolves once no reader needs the store or the bus. */
  async close(): Promise<void> {
    await Promise.all([...this.ofProjects, ...this.ofRuns].map((follower) => follower.end()));
  }
}
