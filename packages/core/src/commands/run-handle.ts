import { EventFeed } from '../log/event-feed.js';
import type { LogFollower } from '../log/follow.js';
import { toErrorInfo } from '../protocol/errors.js';
import type { Run, RunResult } from '../protocol/events.js';
import { addUsage, noUsage } from '../protocol/usage.js';

/** The caller's view of a run. It is read from the log, so it is the same wherever the run's worker is. */
export interface RunHandle extends Run {
  /**
   * Stops following a run that you will not read, which frees its events and its subscription. The run goes on.
   * Iterations end, and a pending `result` settles with the error `closed`.
   */
  detach(): void;
}

const CLOSED = 'The orchestrator was closed before the run ended. The next one on the same store resumes it.';
const DETACHED = 'This handle was detached before the run ended. The run goes on, and activeRun() gives another.';

export function runHandle(runId: string, follower: LogFollower, abort: () => void): RunHandle {
  let message = CLOSED;
  const feed = new EventFeed();

  async function follow(): Promise<RunResult> {
    let usage = noUsage();
    let hasStarted = false;
    try {
      for await (const event of follower.events()) {
        // While it waits its turn, the log tells of other runs.
        hasStarted ||= event.type === 'run_started' && event.runId === runId;
        if (!hasStarted && !('messageId' in event && event.messageId === runId)) continue;
        feed.push(event);
        if (!hasStarted && event.type === 'message_dropped') return { status: 'aborted', usage, changedFiles: [] };
        if (event.type === 'run_finished') {
          const { type: _type, seq: _seq, runId: _runId, ...result } = event;
          return result;
        }
        if (event.type === 'usage') usage = addUsage(usage, event.usage);
      }
      return { status: 'aborted', error: { code: 'closed', message }, usage, changedFiles: [] };
    } catch (error) {
      return { status: 'failed', error: toErrorInfo(error), usage, changedFiles: [] };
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
