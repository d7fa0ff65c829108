import { prefixDigest } from '../context/prefix-digest.js';
import { messageTokens } from '../context/tokens.js';
import { readReply } from '../model/read-reply.js';
import { BuildloopError, toErrorInfo } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import { noUsage, type Usage } from '../protocol/usage.js';
import type { ActiveRun } from './active-run.js';
import type { ModelCall } from './next-call.js';
import { Reply } from './reply.js';

export interface Step {
  /** What to record: the calls and `step_finished`, or `step_discarded` alone. */
  entries: EntryBody[];
  /** Why the step was discarded, unless the run was aborted. */
  error?: BuildloopError;
}

/** Makes one streamed model call. A reply counts only if it reaches its `finish`, so a broken one runs nothing. */
export async function streamStep({ model, request, tokens }: ModelCall, run: ActiveRun): Promise<Step> {
  const { signal, stallTimeoutMs, journal } = run;
  const reply = new Reply(request.tools, journal.emit);
  let usage: Usage | undefined;

  try {
    journal.emit({ type: 'status', phase: 'calling_model', message: `Waiting for ${model.id}` });
    const finish = await readReply(model, request, { signal, stallTimeoutMs, onPart: (part) => reply.add(part) });
    const { reason } = finish;
    const parts = reply.finish(reason === 'length');
    const outputTokens = messageTokens([{ role: 'assistant', model: model.id, content: parts }]);
    usage = finish.usage ?? { ...noUsage(), inputTokens: tokens, outputTokens, estimated: true };

    if (reason === 'content_filter') throw new BuildloopError('content_filtered', `${model.id} refused to answer.`);
    if (!parts.some((part) => part.type === 'tool_call' || (part.type === 'text' && /\S/.test(part.text)))) {
      throw new BuildloopError('empty_response', `${model.id} replied with no text and no tool calls.`);
    }
    const calls = parts.filter((part) => part.type === 'tool_call');
    const content = parts.map((part) => (part.type === 'tool_call' ? { type: part.type, callId: part.callId } : part));
    const signed = parts.some(({ metadata }) => metadata) && { prefix: prefixDigest(request)() };
    return {
      entries: [...calls, { type: 'step_finished', model: model.id, content, finishReason: reason, usage, ...signed }],
    };
  } catch (error) {
    const discarded = { type: 'step_discarded', model: model.id, usage } as const;
    if (signal.aborted) return { entries: [discarded] };
    if (!(error instanceof BuildloopError)) throw error;
    return { entries: [{ ...discarded, error: toErrorInfo(error) }], error };
  }
}
