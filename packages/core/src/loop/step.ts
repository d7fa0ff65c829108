import { prefixDigest } from '../context/prefix-digest.js';
import { tokensIn } from '../context/tokens.js';
import { type Finish, readReply } from '../model/read-reply.js';
import { BuildloopError, toErrorInfo } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import { silenceStatus } from '../protocol/model-failures.js';
import { noUsage, type Usage } from '../protocol/usage.js';
import type { ActiveRun } from './active-run.js';
import type { ModelCall } from './next-call.js';
import { Reply } from './reply.js';
import { purposeOnAbort, usageEntry } from './spend.js';

interface Step {
  /** What to record: the calls and `step_finished`, or `step_discarded`, and then the usage. */
  entries: EntryBody[];
  /** Why the step was discarded, unless the run was aborted. */
  error?: BuildloopError;
}

/** Makes one streamed model call. A reply counts only if it reaches its `finish`, so a broken one runs nothing. */
export async function streamStep({ model, request, tokens, purpose }: ModelCall, run: ActiveRun): Promise<Step> {
  const { signal, stallTimeoutMs, journal } = run;
  const reply = new Reply(request.tools, journal.emit);
  let finish: Finish | undefined;
  // A call that was refused before it began has cost nothing.
  const spent = (): Usage =>
    finish?.usage ??
    (finish || reply.hasBegun
      ? { ...noUsage(), inputTokens: tokens, outputTokens: tokensIn(reply.bytes), estimated: true }
      : noUsage());

  const showWait = (silentMs: number): void =>
    journal.emit(
      silentMs > 0
        ? silenceStatus(model.id, silentMs)
        : { type: 'status', phase: 'calling_model', message: `Waiting for ${model.id}` },
    );

  try {
    showWait(0);
    finish = await readReply(model, request, {
      signal,
      stallTimeoutMs,
      onPart: (part) => reply.add(part),
      onSilence: showWait,
    }).finally(() => reply.flush());
    const { reason } = finish;
    if (reason === 'content_filter') throw new BuildloopError('content_filtered', `${model.id} refused to answer.`);
    const parts = reply.finish(reason === 'length');
    if (!parts.some((part) => part.type === 'tool_call' || (part.type === 'text' && /\S/.test(part.text)))) {
      const what =
        reason === 'length'
          ? 'reached its output limit before it had written any text or a whole call'
          : 'replied with no text and no tool calls';
      throw new BuildloopError('empty_response', `${model.id} ${what}.`);
    }
    const calls = parts.filter((part) => part.type === 'tool_call');
    const content = parts.map((part) => (part.type === 'tool_call' ? { type: part.type, callId: part.callId } : part));
    const signed = parts.some(({ metadata }) => metadata) && { prefix: prefixDigest(request)() };
    const usage = spent();
    const { id, contextWindow } = model;
    return {
      entries: [
        ...calls,
        { type: 'step_finished', model: id, content, finishReason: reason, usage, contextWindow, ...signed },
        usageEntry(model, purpose, usage),
      ],
    };
  } catch (error) {
    const discarded = { type: 'step_discarded', model: model.id } as const;
    if (signal.aborted) return { entries: [discarded, usageEntry(model, purposeOnAbort(signal, purpose), spent())] };
    if (!(error instanceof BuildloopError)) throw error;
    const cost = usageEntry(model, error.code === 'content_filtered' ? purpose : 'lost', spent());
    return { entries: [{ ...discarded, error: toErrorInfo(error) }, cost], error };
  }
}
