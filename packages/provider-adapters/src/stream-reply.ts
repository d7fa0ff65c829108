import { BuildloopError, type ModelPart, type ModelRequest, type Usage } from '@buildloop/core';
import { toCallOptions } from './call-options.js';
import { ContentParts } from './content-parts.js';
import { interrupted, type Source, toFailure } from './failure.js';
import { readFinishReason } from './finish-reason.js';
import type { LanguageModel, StreamPart } from './language-model.js';
import type { FromAiSdkOptions } from './options.js';
import { readUsage } from './usage.js';
import type { WarningReporter } from './warnings.js';

/** What all the calls to one model share. */
export interface Binding {
  id: string;
  options: FromAiSdkOptions;
  model(): Promise<LanguageModel>;
  cost(usage: Usage): number | undefined;
  reportWarnings: WarningReporter;
}

/** Calls `doStream` once. It ends with `finish` or throws: the signal's reason on abort, else a `BuildloopError`. */
export async function* streamReply(
  binding: Binding,
  request: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<ModelPart> {
  const { id, options } = binding;
  const content = new ContentParts();
  const http = new AbortController();
  let reader: ReadableStreamDefaultReader<StreamPart> | undefined;

  function stop(): void {
    // The signal ends the request even where the package has teed its stream. Cancelling serves one that ignores it.
    http.abort(signal.reason);
    // It rejects for a stream that has already failed, and that failure has been dealt with.
    reader?.cancel().catch(() => {});
  }

  let source: Source = 'call';
  signal.addEventListener('abort', stop);
  try {
    const model = await binding.model();
    signal.throwIfAborted();
    const call = { ...toCallOptions(request, model.provider, options), abortSignal: http.signal };
    reader = (await model.doStream(call)).stream.getReader();
    signal.throwIfAborted();

    source = 'read';
    while (true) {
      const { done, value: part } = await reader.read();
      signal.throwIfAborted();
      if (done) throw interrupted(id);
      if (part.type === 'error') throw toFailure(part.error, 'part', id, request);
      if (part.type === 'stream-start') binding.reportWarnings(part.warnings ?? [], request);
      if (part.type === 'finish') {
        const usage = readUsage(part);
        yield { type: 'finish', reason: readFinishReason(part, id), ...(usage && { usage: priced(usage, binding) }) };
        return;
      }
      const translated = content.translate(part);
      if (translated) yield translated;
    }
  } catch (thrown) {
    signal.throwIfAborted();
    throw thrown instanceof BuildloopError ? thrown : toFailure(thrown, source, id, request);
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

function priced(usage: Usage, { cost }: Binding): Usage {
  const costUsd = cost(usage);
  return costUsd === undefined ? usage : { ...usage, costUsd };
}
