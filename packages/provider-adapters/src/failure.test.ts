import { inspect } from 'node:util';
import { BuildloopError } from '@buildloop/core';
import { HttpResponse } from 'msw';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { call, PROMPT, runLoop, SYSTEM, save } from '../test/calls.js';
import { chatEvents, chatSse } from '../test/chat-wire.js';
import { googleEvents } from '../test/google-wire.js';
import { CONNECTION, eventStream, mockApi } from '../test/mock-api.js';
import { anthropic, anthropics, chat, compatible, google, providers, responses, tuned } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
afterEach(() => vi.unstubAllEnvs());

/** A server's words at their worst: they echo the key and the prompt. */
const ECHO = `Refused for ${CONNECTION.apiKey}. You sent: ${PROMPT}`;

/** Checks the class of the error, and that logging all of it would give nothing away. */
async function expectFailure({ connect }, code: string, retryable: boolean) {
  const { error, finish } = await call(connect({ id: 'main' }));
  expect(finish).toBeUndefined();
  expect(error).toBeInstanceOf(BuildloopError);
  expect({ code: error.code, retryable: error.retryable }, error.message).toEqual({ code, retryable });
  expect(error.message).toMatch(/^main /);
  const logged = inspect(error, { depth: null, showHidden: true });
  for (const secret of [CONNECTION.apiKey, 'secret recipe', SYSTEM]) expect(logged).not.toContain(secret);
  return error;
}

/** An error body with the fields that each vendor's package asks for. */
const errorBody = (code, fields = {}) => ({
  type: 'error',
  error: { type: 'some_error', status: 'SOME_ERROR', message: ECHO, code, ...fields },
});

describe.each(providers.map((provider) => [provider.name, provider]))('a failed request to %s', (_name, provider) => {
  it.each([
    [400, 'model_error', false],
    [401, 'model_auth', false],
    [402, 'rate_limited', false],
    [403, 'model_auth', false],
    [404, 'model_error', false],
    [408, 'model_unavailable', true],
    [413, 'context_overflow', false],
    [429, 'rate_limited', true],
    [500, 'model_unavailable', true],
    [529, 'model_unavailable', true],
  ])('with %i is %s, and is not made again', async (status, code, retryable) => {
    const requests = serve(HttpResponse.json(errorBody(status), { status }));
    const { message } = await expectFailure(provider, code, retryable);

    expect(message).toContain(`(${status}`);
    // The words of a 401 tend to hold part of the key.
    expect(message.includes('Refused for [redacted]')).toBe(status !== 401);
    expect(requests).toHaveLength(1);
  });

  it.each([500, 502])("with a proxy's %i page is model_unavailable", async (status) => {
    serve(HttpResponse.html(`<p>${ECHO}</p>`, { status }));
    await expectFailure(provider, 'model_unavailable', true);
  });

  it('with no connection is model_unavailable', async () => {
    const requests = serve(HttpResponse.error());
    const { message } = await expectFailure(provider, 'model_unavailable', true);
    expect(message).toContain('could not be reached');
    expect(requests).toHaveLength(1);
  });
});

it.each([
  ["OpenAI's spent quota", responses, 429, errorBody('insufficient_quota'), 'rate_limited'],
  ["Google's wrong key", google, 400, errorBody(400, { details: [{ reason: 'API_KEY_INVALID' }] }), 'model_auth'],
])('%s is told by its body, and is not worth a retry', async (_what, provider, status, body, code) => {
  serve(HttpResponse.json(body, { status }));
  await expectFailure(provider, code, false);
});

const anthropicError = (type: string) => ({ type: 'error', error: { type, message: ECHO } });
const openAiError = (code: string) => ({ error: { type: code, code, message: ECHO } });
const responseFailed = (code: string) => ({ type: 'response.failed', sequence_number: 9, response: openAiError(code) });

describe.each(
  [
    ...anthropics.flatMap((provider) => [
      [provider, anthropicError('overloaded_error'), 'model_unavailable', true],
      [provider, anthropicError('api_error'), 'model_unavailable', true],
      [provider, anthropicError('rate_limit_error'), 'rate_limited', true],
      [provider, anthropicError('billing_error'), 'rate_limited', false],
      [provider, anthropicError('invalid_request_error'), 'model_error', false],
      [provider, anthropicError('not_found_error'), 'model_error', false],
      [provider, anthropicError('request_too_large'), 'context_overflow', false],
    ]),
    [responses, { type: 'error', sequence_number: 9, ...openAiError('insufficient_quota') }, 'rate_limited', false],
    [responses, responseFailed('server_error'), 'model_unavailable', true],
    [responses, responseFailed('rate_limit_exceeded'), 'rate_limited', true],
    [chat, openAiError('server_error'), 'model_unavailable', true],
    ...[compatible, tuned].flatMap((provider) => [
      [provider, openAiError('rate_limit_exceeded'), 'rate_limited', true],
      [provider, { error: { code: 502, message: ECHO } }, 'model_unavailable', true],
      [provider, { error: { code: '429', message: ECHO } }, 'rate_limited', true],
    ]),
    [google, { error: { code: 503, status: 'UNAVAILABLE', message: ECHO } }, 'model_unavailable', true],
    [google, { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: ECHO } }, 'rate_limited', true],
  ].map(([provider, event, code, retryable]) => {
    const { type, code: vendorCode } = (event.response ?? event).error;
    return [provider.name, type ?? vendorCode, code, { provider, event, retryable }];
  }),
)("an error in %s's stream, %s, is %s", (_name, _type, code, { provider, event, retryable }) => {
  it.each([
    ['as the first event', () => ''],
    ['after some of the reply', () => provider.head({ text: 'Saving.', calls: [save('a.ts')] })],
  ])('%s', async (_when, head) => {
    const requests = serve(head() + provider.frame([event]));
    await expectFailure(provider, code, retryable);
    expect(requests).toHaveLength(1);
  });
});

describe('a finish reason', () => {
  const reply = { calls: [save('a.ts')] };
  it.each([
    ['MALFORMED_FUNCTION_CALL', google, google.frame(googleEvents(reply, 'MALFORMED_FUNCTION_CALL'))],
    ...['error', 'insufficient_system_resource', 'abort'].flatMap((raw) =>
      [compatible, tuned].map((provider) => [raw, provider, chatSse(chatEvents(reply, raw))]),
    ),
  ])('of %s fails the run, and its call does not run', async (raw, provider, body) => {
    serve(body);
    const { error, saved } = await runLoop(provider.connect());
    expect(error).toEqual({ code: 'model_error', message: expect.stringContaining(`(${raw})`) });
    expect(saved).toEqual([]);
  });

  it.each([compatible, tuned])("of a server's own is a stop by $name", async (provider) => {
    serve(chatSse(chatEvents({ text: 'Hello.' }, 'eos')));
    expect((await call(provider.connect())).finish).toMatchObject({ reason: 'stop' });
  });

  it('is content_filter when Google blocks the prompt', async () => {
    serve(google.frame([{ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }]));
    expect((await call(fromAiSdk(google.model()))).finish).toMatchObject({ reason: 'content_filter' });
  });
});

describe.each([
  ['fromAiSdk', (fetch) => (options) => fromAiSdk(anthropic.model(undefined, { fetch }), options)],
  ['chatCompletions', (fetch) => (options) => tuned.connect({ fetch, ...options })],
])("the end of Node's own wait, in %s", (_name, using) => {
  const timeout = (message: string, code: string) =>
    new TypeError(message, { cause: Object.assign(new Error('Timeout Error'), { code }) });
  const silentBody = () =>
    new ReadableStream({ pull: (body) => body.error(timeout('terminated', 'UND_ERR_BODY_TIMEOUT')) });

  it.each([
    ['headers', () => Promise.reject(timeout('fetch failed', 'UND_ERR_HEADERS_TIMEOUT'))],
    ['more of the body', async () => eventStream(silentBody())],
  ])('for %s is a stall, and says which limit to raise', async (_what, fetch) => {
    const { message } = await expectFailure({ connect: using(fetch) }, 'stream_stalled', true);
    expect(message).toContain('headersTimeout and bodyTimeout');
  });
});

describe('before any request', () => {
  const anthropicWith = (settings) => ({
    connect: (options) => fromAiSdk(anthropic.model(undefined, settings), options),
  });
  const tunedWith = (settings) => ({ connect: (options) => tuned.connect({ ...settings, ...options }) });

  it.each([
    ['no key', undefined, 'has no API key'],
    ['a key with a line break', `${CONNECTION.apiKey}\nmore`, 'line breaks'],
    ['a key with a stray character', `${CONNECTION.apiKey}…`, 'stray characters'],
  ])('%s is model_auth', async (_what, apiKey, advice) => {
    vi.stubEnv('ANTHROPIC_API_KEY', undefined);
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', undefined);
    const requests = serve();
    const { message } = await expectFailure(anthropicWith({ apiKey }), 'model_auth', false);
    expect(message).toContain(advice);
    if (apiKey)
      expect((await expectFailure(tunedWith({ apiKey }), 'model_auth', false)).message).toBe(
        message.replace('Check it', 'Check the apiKey option'),
      );
    expect(requests).toEqual([]);
  });

  it('the timeout of a custom fetch is model_unavailable', async () => {
    const fetch = () => Promise.reject(new DOMException('Timed out', 'TimeoutError'));
    await expectFailure(anthropicWith({ fetch }), 'model_unavailable', true);
    await expectFailure(tunedWith({ fetch }), 'model_unavailable', true);
  });
});
