import { childController, untilAborted } from '../async/abort.js';
import type { FittedRequest } from '../context/context-manager.js';
import type { ModelPart } from '../ports/model.js';
import { BuildloopError, type ErrorInfo, toErrorInfo } from '../protocol/errors.js';
import type { Delta, EntryBody } from '../protocol/events.js';
import type { Usage } from '../protocol/usage.js';
import { Reply } from './reply.js';

type Finish = Extract<ModelPart, { type: 'finish' }>;

export interface Step {
  /** What to record: the calls and `step_finished`, or `step_discarded` alone. */
  entries: EntryBody[];
  /** Why the step was discarded, unless the run was aborted. */
  failure?: ErrorInfo;
}

/** Makes one streamed model call. A reply counts only if it reaches its `finish`, so a broken one runs nothing. */
export async function streamStep(
  { model, request }: FittedRequest,
  run: { signal: AbortSignal; emit(delta: Delta): void },
): Promise<Step> {
  const { controller, release } = childController(run.signal);
  const reply = new Reply(request.tools, run.emit);
  let usage: Usage | undefined;

  async function readToFinish(): Promise<Finish> {
    for await (const part of model.stream(request, { signal: controller.signal })) {
      controller.signal.throwIfAborted();
      if (part.type === 'finish') return part;
      reply.add(part);
    }
    throw new BuildloopError('stream_interrupted', `The reply from ${model.id} ended before it was complete.`);
  }

  try {
    run.signal.throwIfAborted();
    run.emit({ type: 'status', phase: 'calling_model', message: `Waiting for ${model.id}` });
    const finish = await untilAborted(readToFinish(), controller.signal);
    usage = finish.usage;
    if (finish.reason === 'content_filter')
      throw new BuildloopError('content_filtered', `${model.id} refused to answer.`);

    const parts = reply.finish(finish.reason);
    if (!parts.some((part) => part.type === 'tool_call' || (part.type === 'text' && /\S/.test(part.text)))) {
      throw new BuildloopError('empty_response', `${model.id} replied with no text and no tool calls.`);
    }
    const calls = parts.filter((part) => part.type === 'tool_call');
    const content = parts.map((part) => (part.type === 'tool_call' ? { type: part.type, callId: part.callId } : part));
    return {
      entries: [...calls, { type: 'step_finished', model: model.id, content, finishReason: finish.reason, usage }],
    };
  } catch (thrown) {
    controller.abort();
    const failure = run.signal.aborted ? undefined : toErrorInfo(thrown, 'model_error');
    return { entries: [{ type: 'step_discarded', model: model.id, error: failure, usage }], failure };
  } finally {
    release();
  }
}
