import { EventFeed } from '../log/event-feed.js';
import { LogFollower } from '../log/follow.js';
import type { ProjectLog } from '../log/project-log.js';
import type { BuildEvent, Run, RunResult } from '../protocol/events.js';
import { addUsage, noUsage } from '../protocol/usage.js';

/**
 * A handle for a run: an async iterable of the run's events, with `result`, `abort()` and `detach()`. The handle reads
 * the project's log, so it works the same whichever process executes the run.
 */
export interface RunHandle extends Run {
  /**
   * Stops following the run, and frees the handle's events and subscription. Call this method on a handle that you will
   * not read. The run itself continues. Open iterations end, and a pending `result` resolves with the status `aborted`
   * and the error code `closed`.
   */
  detach(): void;
}

const CLOSED =
  'The orchestrator was closed before the run ended. The next orchestrator on the same store resumes the run.';
const DELETED = 'The project was deleted before the run began.';
const DETACHED =
  'This handle was detached before the run ended. The run continues. Call activeRun() to get a new handle.';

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

  /** Ends the readers of a project that is gone. */
  endProject(projectId: string): void {
    for (const follower of this.ofProjects) if (follower.log.projectId === projectId) follower.endAtOnce();
  }

  /** Resolves once no reader needs the store or the bus. */
  async close(): Promise<void> {
    await Promise.all([...this.ofProjects, ...this.ofRuns].map((follower) => follower.end()));
  }
}

/** Only the log gives a run its result. A fault in reading it says nothing of the run, so it is waited out. */
function runHandle(runId: string, follower: LogFollower, abort: () => void): RunHandle {
  let message = CLOSED;
  const feed = new EventFeed();

  async function follow(): Promise<RunResult> {
    let usage = noUsage();
    let hasStarted = false;
    try {
      for await (const event of follower.events({ despiteFaults: true })) {
        // While it waits its turn, the log tells of other runs.
        hasStarted ||= event.type === 'run_started' && event.runId === runId;
        const isAboutIt = event.type === 'queue_paused' || ('messageId' in event && event.messageId === runId);
        if (!hasStarted && !isAboutIt) continue;
        feed.push(event);
        if (!hasStarted && event.type === 'message_dropped') return { status: 'aborted', usage, changedFiles: [] };
        if (event.type === 'run_finished') {
          const { type: _type, seq: _seq, at: _at, runId: _runId, ...result } = event;
          return result;
        }
        if (event.type === 'usage') usage = addUsage(usage, event.usage);
      }
      if (follower.isDeleted) message = DELETED;
      return { status: 'aborted', error: { code: 'closed', message }, usage, changedFiles: [] };
    } finally {
      feed.end();
    }
  }

  function detach(): void {
    message = DETACHED;
    follower.endAtOnce();
  }

  return { id: runId, result: follow(), abort, detach, [Symbol.asyncIterator]: () => feed.read() };
}
