import { EventFeed } from '../log/event-feed.js';
import type { LogFollower } from '../log/follow.js';
import { BuildloopError, toErrorInfo } from '../protocol/errors.js';
import type { Run, RunResult } from '../protocol/events.js';
import { addUsage, noUsage } from '../protocol/usage.js';

/**
 * The caller's view of a run. It is read from the log, so it is the same wherever the run's worker is.
 * If the follower ends before the run does, the result is a failure with the reason that `endedBecause` gives.
 */
export function runHandle(options: {
  runId: string;
  follower: LogFollower;
  abort(): void;
  endedBecause(): unknown;
}): Run {
  const { runId, follower, abort, endedBecause } = options;
  const feed = new EventFeed();

  async function follow(): Promise<RunResult> {
    let usage = noUsage();
    try {
      for await (const event of follower.events()) {
        feed.push(event);
        if (event.type === 'step_finished' && event.usage) usage = addUsage(usage, event.usage);
        if (event.type !== 'run_finished') continue;
        const { type: _type, seq: _seq, runId: _runId, ...result } = event;
        return result;
      }
      throw endedBecause() ?? new BuildloopError('closed', 'The orchestrator was closed before the run ended.');
    } catch (error) {
      return { status: 'failed', error: toErrorInfo(error), usage, changedFiles: [] };
    } finally {
      feed.end();
    }
  }

  return { id: runId, result: follow(), abort, [Symbol.asyncIterator]: () => feed.read() };
}
