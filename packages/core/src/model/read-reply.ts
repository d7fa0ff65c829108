import { childController, untilAborted } from '../async/abort.js';
import type { ModelPart, ModelProvider, ModelRequest } from '../ports/model.js';
import { BuildloopError, hasCode, messageOf } from '../protocol/errors.js';
import { duration } from '../protocol/model-failures.js';
import { redact } from './redact.js';
import { StallTimer } from './stall-timer.js';

export type Finish = Extract<ModelPart, { type: 'finish' }>;

/** Many times any model's output limit, so only a server that has gone wrong gets here. */
const MAX_REPLY_CHARS = 20_000_000;

interface ReadReplyOptions {
  signal: AbortSignal;
  stallTimeoutMs?: number;
  onPart(part: ModelPart): void;
  /** Told how long a silence has lasted, and then 0 when it ends. */
  onSilence?(silentMs: number): void;
}

/**
 * Makes one model call and reads it to its `finish`. Otherwise it ends the call and throws: the signal's reason on
 * abort, or else a `BuildloopError`. A provider that ignores its signal cannot hold it up, or send anything afterwards.
 */
export async function readReply(
  model: ModelProvider,
  request: ModelRequest,
  { signal, stallTimeoutMs, onPart, onSilence }: ReadReplyOptions,
): Promise<Finish> {
  signal.throwIfAborted();
  const { controller, release } = childController(signal);
  let silentMs = 0;
  const stall = new StallTimer({
    timeoutMs: stallTimeoutMs,
    worksSilently: model.worksSilently,
    onSilence(ms) {
      silentMs = ms;
      onSilence?.(ms);
    },
    onStall(ms) {
      silentMs = ms;
      const advice = stallTimeoutMs === undefined ? '' : ' If it is just slow, raise stallTimeoutMs.';
      const message = `${model.id} made no progress for ${duration(silentMs)}.${advice}`;
      controller.abort(new BuildloopError('stream_stalled', message, { retryable: true }));
    },
  });

  async function read(): Promise<Finish> {
    let chars = 0;
    let wholeInputChars = 0;
    for await (const part of model.stream(request, { signal: controller.signal })) {
      controller.signal.throwIfAborted();
      if (part.type === 'finish') return part;
      chars += 'delta' in part ? part.delta.length : 1;
      // A call's input may or may not have come as deltas too, so it is counted apart.
      if (part.type === 'tool_call') wholeInputChars += part.input.length;
      if (Math.max(chars, wholeInputChars) > MAX_REPLY_CHARS) {
        throw new BuildloopError('model_error', `The reply from ${model.id} went past ${MAX_REPLY_CHARS} characters.`);
      }
      stall.saw(part);
      onPart(part);
    }
    const message = `The reply from ${model.id} ended before it was complete.`;
    throw new BuildloopError('stream_interrupted', message, { retryable: true });
  }

  try {
    return await untilAborted(read(), controller.signal);
  } catch (error) {
    controller.abort();
    signal.throwIfAborted();
    // The provider's own timeout may have come first.
    if (hasCode(error, 'stream_stalled')) throw Object.assign(error, { silentMs });
    if (error instanceof BuildloopError) throw error;
    throw new BuildloopError('model_error', `${model.id} failed: ${redact(messageOf(error), request)}`);
  } finally {
    stall.stop();
    release();
  }
}
