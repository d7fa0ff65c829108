import { createXai } from '@ai-sdk/xai';
import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { call, REQUEST } from '../test/calls.js';
import { CONNECTION, mockApi } from '../test/mock-api.js';
import {
  anthropic,
  anthropics,
  chat,
  compatible,
  deepseek,
  google,
  groq,
  mistral,
  named,
  responses,
  tuned,
} from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const xai = { connect: (options) => fromAiSdk(createXai(CONNECTION)('grok-4.7'), options) };

async function failureOf(provider, answer, request = REQUEST) {
  const failureBy = async ({ connect }) => {
    serve(answer instanceof Response ? answer.clone() : answer);
    const { error } = await call(connect({ contextWindow: 9000 }), { request });
    return { code: error.code, retryable: error.retryable };
  };
  const failure = await failureBy(provider);
  // Whatever these packages make of an answer, so must chatCompletions.
  if ([chat, compatible, deepseek, groq].includes(provider)) expect(await failureBy(tuned)).toEqual(failure);
  return failure;
}

/** A made-up refusal, with the fields that each vendor's package asks for. */
const refusal = (status: number, message: string) =>
  HttpResponse.json(
    { type: 'error', error: { type: 'some_error', status: 'SOME', code: status, message } },
    { status },
  );

describe('a request over the window', () => {
  const OVERFLOW = { code: 'context_overflow', retryable: false };

  it.each([
    ['prompt is too long: 210000 tokens > 200000 maximum', anthropic],
    ['input length and `max_tokens` exceed context limit: 140000 + 64000 > 200000', anthropic],
    ['Your input exceeds the context window of this model.', responses],
    ['The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).', google],
    ['Request payload size exceeds the limit: 20971520 bytes.', google],
    ["This model's maximum prompt length is 131072 but the request contains 140000 tokens.", xai],
    ['Please reduce the length of the messages or completion.', groq],
    ["This model's maximum context length is 65536 tokens.", deepseek],
    ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', mistral],
    ['Input is too long for requested model.', compatible],
    ['the request exceeds the available context size, try increasing it', compatible],
    ["You passed 40000 input tokens. However, the model's context length is only 32768 tokens.", compatible],
    ['The decoder prompt (length 40000) is longer than the maximum model length of 32768.', compatible],
    ['Input tokens exceed the configured limit of 272000 tokens.', responses],
    ['The model is loaded with context length of only 4096 tokens, which is not enough.', compatible],
    ['Cannot truncate prompt with n_keep (9000) >= n_ctx (4096)', compatible],
    ['The number of tokens to keep from the initial prompt is greater than the context length.', compatible],
    ['Reached context length of 4096 tokens with model (arch: qwen3)', compatible],
  ])('is known by "%s", but never in a 429', async (message, provider) => {
    expect(await failureOf(provider, refusal(400, message))).toEqual(OVERFLOW);
    expect(await failureOf(provider, refusal(429, message))).toEqual({ code: 'rate_limited', retryable: true });
  });

  it.each(named([responses, chat]))(
    "is known in %s's 429 for more than a whole minute's tokens",
    async (_name, provider) => {
      const message =
        'Request too large for gpt-5.4 in organization org-a on tokens per min (TPM): Limit 30000, Requested 61227.';
      expect(await failureOf(provider, refusal(429, message))).toEqual(OVERFLOW);
    },
  );

  const coded = { type: 'invalid_request_error', code: 'context_length_exceeded', message: 'Too much.' };
  it.each([
    ...named(anthropics).map((each) => [...each, { type: 'invalid_request_error', message: 'prompt is too long' }]),
    ...named([responses, chat]).map((each) => [...each, coded]),
    [compatible.name, compatible, { message: 'the request exceeds the available context size' }],
    [
      google.name,
      google,
      { code: 400, status: 'INVALID_ARGUMENT', message: 'The input token count (9) exceeds the maximum' },
    ],
  ])("is known in %s's stream, early or late", async (_name, provider, error) => {
    const event = provider.frame([{ type: 'error', sequence_number: 9, error }]);
    expect(await failureOf(provider, event)).toEqual(OVERFLOW);
    expect(await failureOf(provider, provider.head({ text: 'Saving.' }) + event)).toEqual(OVERFLOW);
  });

  it("is known inside a proxy's own error", async () => {
    const error = { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } };
    expect(await failureOf(compatible, HttpResponse.json({ error }, { status: 400 }))).toEqual(OVERFLOW);
  });

  it('is known by a 400 with no body only from Mistral', async () => {
    expect(await failureOf(mistral, new HttpResponse(null, { status: 400 }))).toEqual(OVERFLOW);
    expect(await failureOf(chat, new HttpResponse(null, { status: 400 }))).toMatchObject({ code: 'model_error' });
  });

  it('is not read into a broken reply that speaks of one', async () => {
    const body = 'data: {"choices":[{"delta":{"content":"prompt is too long\n\n';
    expect(await failureOf(compatible, body)).toMatchObject({ code: 'stream_interrupted' });
  });
});

describe('a refused history', () => {
  it.each([
    [400, 'messages.1.content.0: Invalid `signature` in `thinking` block', anthropic],
    [400, '`thinking` blocks in the latest assistant message cannot be modified.', anthropic],
    [400, 'Expected `thinking` or `redacted_thinking`, but found `tool_use`.', anthropic],
    [400, 'The block is bound to a different conversation', anthropic],
    [400, '`tool_use` ids were found without `tool_result` blocks immediately after', anthropic],
    [400, "Item 'rs_1' of type 'reasoning' was provided without its required following item.", responses],
    [400, "Item 'fc_1' was provided without its required 'reasoning' item: 'rs_1'.", responses],
    [400, 'No tool output found for function call call_1.', responses],
    [404, "Item with id 'rs_1' not found. Items are not persisted when `store` is set to false.", responses],
    [400, "An assistant message with 'tool_calls' must be followed by tool messages", chat],
    [400, 'Function call is missing a thought_signature in functionCall parts.', google],
    [400, 'Please ensure that function response turn comes immediately after a function call turn.', google],
    [400, 'Missing `reasoning_content` field in the assistant message at message index 2.', deepseek],
    [422, 'Not the same number of function calls and responses', mistral],
  ])('is known by %i "%s"', async (status, message, provider) => {
    expect(await failureOf(provider, refusal(status, message))).toEqual({ code: 'invalid_history', retryable: false });
  });

  it.each([
    [400, "Unsupported parameter: 'reasoning.effort' is not supported with this model.", 'model_error'],
    [400, '`max_tokens` must be greater than `thinking.budget_tokens`.', 'model_error'],
    [404, 'The model `reasoning-item` does not exist.', 'model_error'],
    [403, 'The request signature we calculated does not match.', 'model_auth'],
    [500, 'Could not check a signature.', 'model_unavailable'],
  ])('is not read into %i "%s"', async (status, message, code) => {
    expect(await failureOf(responses, refusal(status, message))).toMatchObject({ code });
  });
});

describe('a refusal of an image', () => {
  const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' };
  const request = { ...REQUEST, messages: [{ role: 'user', content: [image, { type: 'text', text: 'Like this' }] }] };

  it.each([
    [400, 'Invalid content type. image_url is only supported by certain models.', chat],
    [400, 'You uploaded an unsupported image. Please make sure your image is valid.', responses],
    [400, 'messages[3]: unknown variant `image_url`, expected `text`', compatible],
    [400, 'this model does not support image input', compatible],
    [404, 'No endpoints found that support image input', compatible],
    [400, 'messages.7.content.2.image.source.base64.data: At least one of the image dimensions exceed max', anthropic],
    [400, 'Unable to process input image.', google],
    [400, 'Request contains an invalid argument.', google],
  ])('is known by %i "%s", if the request held one', async (status, message, provider) => {
    expect(await failureOf(provider, refusal(status, message), request)).toEqual({
      code: 'image_rejected',
      retryable: false,
    });
    expect((await failureOf(provider, refusal(status, message))).code).toBe('model_error');
  });

  it.each([
    [429, 'Rate limit reached for input images per minute.', 'rate_limited'],
    [500, 'The image service is down.', 'model_unavailable'],
    [400, 'temperature must be at most 1.', 'model_error'],
  ])('is not read into %i "%s"', async (status, message, code) => {
    expect((await failureOf(chat, refusal(status, message), request)).code).toBe(code);
  });
});
