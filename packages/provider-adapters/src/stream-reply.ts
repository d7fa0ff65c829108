import { BuildloopError, type ModelPart, type ModelRequest } from '@buildloop/core';
import { toCallOptions } from './call-options.js';
import { ContentParts } from './content-parts.js';
import { interrupted, type Source, toFailure } from './failure.js';
import { readFinishReason } from './finish-reason.js';
import type { LanguageModel, StreamPart } from './language-model.js';
import { isClosingChunk, reportsMissingReason } from './missing-reason.js';
import { type ModelFacts, priced } from './model-facts.js';
import type { FromAiSdkOptions } from './options.js';
import { readUsage } from './usage.js';
import { REASONING_IGNORED, type WarningReporter } from './warnings.js';

/** What all the calls to one model share. */
export interface Binding {
  options: FromAiSdkOptions;
  resolve(): Promise<LanguageModel>;
  reportWarnings: WarningReporter;
}

/** One reason for every call that has ended, since making the default one takes a stack trace. */
const OVER = new DOMException('The reply is over.', 'AbortError');

/** Calls `doStream` once. */
export async function* streamReply(
  { options, resolve, reportWarnings }: Binding,
  facts: ModelFacts,
  request: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<ModelPart> {
  const { id } = facts;
  const content = new ContentParts();
  const http = new AbortController();
  let reader: ReadableStreamDefaultReader<StreamPart> | undefined;

  function stop(): void {
    // The signal ends the request even where the package has teed its stream. Cancelling serves one that ignores it.
    http.abort(signal.reason ?? OVER);
    // It rejects for a stream that has already failed, and that failure has been dealt with.
    reader?.cancel().catch(() => {});
  }

  let source: Source = 'call';
  signal.addEventListener('abort', stop);
  try {
    const model = await resolve();
    signal.throwIfAborted();
    const call = { ...toCallOptions(request, facts, model.specificationVersion, options), abortSignal: http.signal };
    if (options.reasoning && !call.reasoning) reportWarnings([REASONING_IGNORED], request);
    reader = (await model.doStream(call)).stream.getReader();
    signal.throwIfAborted();

    source = 'read';
    let closed = false;
    let replied = false;
    while (true) {
      const { done, value: part } = await reader.read();
      signal.throwIfAborted();
      if (done) throw interrupted(id);
      if (part.type === 'raw') closed = isClosingChunk(part.rawValue);
      const excused = (closed || (replied && options.requireFinishReason === false)) && reportsMissingReason(part);
      if (part.type === 'error' && !excused) throw toFailure(part.error, 'part', facts, request);
      if (part.type === 'stream-start') reportWarnings(part.warnings ?? [], request);
      if (part.type === 'finish') {
        const usage = readUsage(part);
        const reason = excused ? 'stop' : readFinishReason(part, id);
        yield { type: 'finish', reason, ...(usage && { usage: priced(usage, facts) }) };
        return;
      }
      const translated = content.translate(part);
      if (!translated) continue;
      replied = true;
      yield translated;
    }
  } catch (thrown) {
    signal.throwIfAborted();
    throw thrown instanceof BuildloopError ? thrown : toFailure(thrown, source, facts, request);
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
