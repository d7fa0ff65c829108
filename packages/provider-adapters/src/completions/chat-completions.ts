import { BuildloopError, type ModelPart, type ModelProvider, type ModelRequest } from '@buildloop/core';
import { adapter } from '../adapter.js';
import { type Source, toFailure } from '../failure.js';
import { type ModelFacts, modelFacts, priced } from '../model-facts.js';
import { checkOptions } from '../options.js';
import { ChunkReader } from './chunk-reader.js';
import { EventReader, MAX_EVENT_CHARS } from './event-reader.js';
import { type ChatCompletionsOptions, RULES } from './options.js';
import { type Post, poster } from './post.js';
import { holdsError, refusal } from './refusal.js';
import { requestBody } from './request-body.js';
import { type Chunk, PROVIDER } from './wire.js';

/** How long a server has to end its response after `[DONE]`. */
const LINGER_MS = 1_000;
/** A shorter key is a placeholder, such as `ollama`, and may be a word of the message. */
const MIN_KEY_CHARS = 8;
const OPTION_NAMES = { apiKey: 'the apiKey option', baseURL: 'the baseURL option', model: 'the model option' };

/**
 * Creates a model for any server that implements OpenAI's Chat Completions API, such as OpenRouter, LiteLLM, vLLM or
 * Ollama. This adapter needs no AI SDK provider package, and uses less CPU than one. Each turn makes one request.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { chatCompletions } from '@buildloop/provider-adapters';
 *
 * const model = chatCompletions({ baseURL: 'http://localhost:11434/v1', model: 'qwen3-coder', contextWindow: 32_768 });
 * const builder = new Orchestrator({ models: { default: model }, sandbox });
 * ```
 */
export function chatCompletions(options: ChatCompletionsOptions): ModelProvider {
  checkOptions('chatCompletions', RULES, options);
  const facts = modelFacts(PROVIDER, options.model, options, OPTION_NAMES);
  const post = poster(options);
  return adapter(facts, options, (...call) => streamReply(post, options, ...call));
}

async function* streamReply(
  post: Post,
  options: ChatCompletionsOptions,
  facts: ModelFacts,
  request: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<ModelPart> {
  const { apiKey = '', price, requireFinishReason } = options;
  const withoutKey = (text: string): string =>
    apiKey.length < MIN_KEY_CHARS ? text : text.replaceAll(apiKey, '[redacted]');
  const http = new AbortController();
  const stop = (): void => http.abort(signal.reason);
  const reader = new ChunkReader();

  let source: Source = 'call';
  let isRead = false;
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    const response = await post(requestBody(request, facts, options), http.signal);
    const events = new EventReader(response);
    if (!response.ok) throw refusal(withoutKey(await events.readOpening()), response);
    source = 'read';
    for (let batch = await events.next(); batch; batch = await events.next()) {
      try {
        for (const data of batch) {
          const chunk: Chunk = JSON.parse(data);
          if (chunk.error || chunk.object === 'error')
            throw toFailure(refusal(withoutKey(data)), 'part', facts, request);
          reader.read(chunk);
        }
      } finally {
        // What came before a fault was still said, and is paid for.
        for (const part of reader.take()) {
          yield part;
          signal.throwIfAborted();
        }
      }
    }
    if (events.isPastLimit)
      throw new BuildloopError('model_error', `The reply from ${facts.id} went past ${MAX_EVENT_CHARS} characters.`);
    isRead = true;
    const linger = setTimeout(stop, LINGER_MS).unref();
    void events.ends().then((hasEnded) => hasEnded && clearTimeout(linger));
    const { opening } = events;
    // LM Studio and OpenRouter may refuse with 200, and a body of JSON in place of events.
    if (holdsError(opening)) throw toFailure(refusal(withoutKey(opening)), 'part', facts, request);

    const reason = reader.reason(facts.id, requireFinishReason);
    const usage = reader.usage();
    yield* reader.calls.whole();
    const charge = price ? undefined : reader.charge();
    const charged = charge !== undefined && { costUsd: charge };
    yield { type: 'finish', reason, ...(usage && { usage: { ...priced(usage, facts), ...charged } }) };
  } catch (thrown) {
    signal.throwIfAborted();
    throw thrown instanceof BuildloopError ? thrown : toFailure(thrown, source, facts, request);
  } finally {
    signal.removeEventListener('abort', stop);
    if (!isRead) stop();
  }
}
