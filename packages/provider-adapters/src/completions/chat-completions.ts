import { BuildloopError, type ModelPart, type ModelProvider, type ModelRequest } from '@buildloop/core';
import { createParser } from 'eventsource-parser';
import { type Source, toFailure } from '../failure.js';
import { type ModelFacts, modelFacts, priced } from '../model-facts.js';
import { checkOptions } from '../options.js';
import { ChunkReader } from './chunk-reader.js';
import { type ChatCompletionsOptions, RULES } from './options.js';
import { holdsError, refusal } from './refusal.js';
import { requestBody } from './request-body.js';
import { type Chunk, PROVIDER } from './wire.js';

/** As much as the engine takes in a whole reply. */
const MAX_EVENT_CHARS = 20_000_000;
/** Room for any error that comes in place of a stream. */
const OPENING_CHARS = 16_000;
/** A shorter key is a placeholder, such as `ollama`, and may be a word of the message. */
const MIN_KEY_CHARS = 8;

/**
 * A model on any server that speaks OpenAI's Chat Completions, such as OpenRouter, LiteLLM, vLLM or Ollama. It needs no
 * provider package, and takes less CPU than one. Each turn is one request, with no retries.
 *
 * @example
 * chatCompletions({ baseURL: 'http://localhost:11434/v1', model: 'qwen3-coder', contextWindow: 32_768 });
 */
export function chatCompletions(options: ChatCompletionsOptions): ModelProvider {
  checkOptions('chatCompletions', RULES, options);
  const facts = modelFacts(PROVIDER, options.model, options);
  return { ...facts, stream: (request, { signal }) => streamReply(facts, options, request, signal) };
}

/** It ends with `finish` or throws: the signal's reason on abort, else a `BuildloopError`. */
async function* streamReply(
  facts: ModelFacts,
  options: ChatCompletionsOptions,
  request: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<ModelPart> {
  const { apiKey = '', price, requireFinishReason } = options;
  const withoutKey = (text: string): string =>
    apiKey.length < MIN_KEY_CHARS ? text : text.replaceAll(apiKey, '[redacted]');
  const http = new AbortController();
  const stop = (): void => http.abort(signal.reason);
  const reader = new ChunkReader();
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data), maxBufferSize: MAX_EVENT_CHARS });
  const decoder = new TextDecoder();

  let source: Source = 'call';
  let isRead = false;
  let opening = '';
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    const response = await post(options, requestBody(request, options), http.signal);
    if (!response.ok) throw refusal(withoutKey(await response.text().catch(() => '')), response);
    source = 'read';
    // The signal ends the request. Cancelling never returns if something, such as a tracer, has cloned the response.
    for await (const bytes of response.body?.values({ preventCancel: true }) ?? []) {
      const text = decoder.decode(bytes, { stream: true });
      if (opening.length < OPENING_CHARS) opening += text;
      parser.feed(text);
      try {
        for (const data of events.splice(0)) {
          if (data === '[DONE]' || data === '') continue;
          const chunk: Chunk = JSON.parse(data);
          if (chunk.error) throw toFailure(refusal(withoutKey(data)), 'part', facts, request);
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
    isRead = true;
    // LM Studio and OpenRouter may refuse with 200, and a body of JSON in place of events.
    if (holdsError(opening)) throw toFailure(refusal(withoutKey(opening)), 'part', facts, request);

    const reason = reader.reason(facts.id, requireFinishReason);
    const usage = reader.usage();
    yield* reader.calls.whole();
    const isCharged = usage?.costUsd !== undefined && !price;
    yield { type: 'finish', reason, ...(usage && { usage: isCharged ? usage : priced(usage, facts) }) };
  } catch (thrown) {
    signal.throwIfAborted();
    throw thrown instanceof BuildloopError ? thrown : toFailure(thrown, source, facts, request);
  } finally {
    signal.removeEventListener('abort', stop);
    if (!isRead) stop();
  }
}

function post(options: ChatCompletionsOptions, body: object, signal: AbortSignal): Promise<Response> {
  const { baseURL, apiKey, fetch: send = fetch } = options;
  const url = new URL(baseURL);
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/?$/, '/chat/completions');
  const headers = new Headers(options.headers);
  headers.set('content-type', 'application/json');
  if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
  return send(url, { method: 'POST', headers, body: JSON.stringify(body), signal }).catch((error: Error) => {
    // The cause of a failed `fetch` is what says why.
    const { name, message } = error.cause instanceof Error ? error.cause : error;
    throw { name, message, cause: error, isRetryable: true };
  });
}
