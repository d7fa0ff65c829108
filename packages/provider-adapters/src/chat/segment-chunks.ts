import { publicError, type RunResult } from '@buildloop/core';
import type { Chunk } from './chunks.js';
import type { Segment } from './joined-run.js';
import { MessageChunks } from './message-chunks.js';

/**
 * One response's chunks, in batches. It ends with the run, or when the run waits for a person: `useChat` sends an
 * answer or an approval only once the response before it has ended.
 */
export async function* segmentChunks(
  { run, messageId, after, head }: Segment,
  previewUrl: string | undefined,
): AsyncGenerator<Chunk[]> {
  const runId = run.id;
  const message = new MessageChunks(previewUrl);
  yield [{ type: 'start', messageId, messageMetadata: { runId, status: 'running' } }];

  let seq = 0;
  let hasFinished = false;
  for await (const event of run) {
    if ('seq' in event) seq = event.seq;
    // A page has no way to resume a queue, but it keeps its message and can retry.
    if (event.type === 'queue_paused') {
      run.abort();
      return yield [{ type: 'error', errorText: 'The run before this message failed, so it was not sent. Try again.' }];
    }
    hasFinished = event.type === 'run_finished';
    const chunks = message.of(event);
    // The response that ended there has closed its step.
    if (seq === after) message.close();
    if (seq > after && chunks.length > 0) yield chunks;
    if (seq < head || !message.waits.isWaiting) continue;
    yield [
      ...message.pause(),
      { type: 'message-metadata', messageMetadata: { runId, status: 'waiting' } },
      { type: 'finish', finishReason: 'tool-calls' },
    ];
    return;
  }

  const result = await run.result;
  if (hasFinished || !result.error) return yield [...message.close(), ...ending(runId, result)];
  // This process has closed. The run goes on, so the message gets no status.
  yield [...message.close(), { type: 'error', errorText: publicError(result.error).message }];
}

function ending(runId: string, { status, usage, changedFiles, error: cause }: RunResult): Chunk[] {
  const error = cause && publicError(cause);
  // First, because the page reads nothing after an error.
  const metadata: Chunk = { type: 'message-metadata', messageMetadata: { runId, status, usage, changedFiles, error } };
  if (status === 'aborted') return [metadata, { type: 'abort' }];
  if (error) return [metadata, { type: 'error', errorText: error.message }, { type: 'finish', finishReason: 'error' }];
  return [metadata, { type: 'finish', finishReason: status === 'completed' ? 'stop' : 'other' }];
}
