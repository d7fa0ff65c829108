import { EventFeed } from '../log/event-feed.js';
import { toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent, Run, RunResult } from '../protocol/events.js';
import { addUsage, noUsage } from '../protocol/usage.js';

/**
 * The caller's view of a run. It is read from the log, so it is the same wherever the run's worker is.
 */
export function runHandle(runId: string, events: AsyncIterable<BuildEvent>, abort: () => void): Run {
  const feed = new EventFeed();

  async function follow(): Promise<RunResult> {
    let usage = noUsage();
    try {
      for await (const event of events) {
        feed.push(event);
        if (event.type === 'run_finished') {
          const { type: _type, seq: _seq, runId: _runId, ...result } = event;
          return result;
        }
        if (event.type === 'usage') usage = addUsage(usage, event.usage);
      }
      const message = 'The orchestrator was closed before the run ended. The next one on the same store resumes it.';
      return { status: 'aborted', error: { code: 'closed', message }, usage, changedFiles: [] };
    } catch (error) {
      return { status: 'failed', error: toErrorInfo(error), usage, changedFiles: [] };
    } finally {
      feed.end();
    }
  }

  return { id: runId, result: follow(), abort, [Symbol.asyncIterator]: () => feed.read() };
}
