import { publicError } from '@buildloop/core';
import { HttpResponse } from 'msw';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { call, runLoop } from '../test/calls.js';
import { CONNECTION, mockApi } from '../test/mock-api.js';
import { anthropic, chat, google, named, providers, tuned } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const refusal = (status, message, fields = {}, headers = {}) =>
  HttpResponse.json(
    { type: 'error', error: { type: 'some_error', status: 'SOME', code: status, message, ...fields } },
    { status, headers },
  );

async function errorOf(model, answer) {
  serve(answer);
  return (await call(model)).error;
}

it.each(named(providers))('each way in which %s fails has its own public sentence', async (_name, provider) => {
  const answers = [
    refusal(429, 'org-acme is throttled', {}, { 'retry-after': '7500' }),
    refusal(402, 'org-acme has no credit'),
    refusal(404, 'org-acme has no such model'),
    refusal(401, 'org-acme has no such key'),
    refusal(529, 'org-acme must wait'),
    HttpResponse.error(),
  ];
  const told = [];
  for (const answer of answers) {
    serve(answer);
    told.push(publicError((await runLoop(provider.connect())).error).message);
  }
  expect(told).toEqual([
    'The model is getting too many requests. Wait 2 h 5 min, then try again.',
    'The model has no quota or credit left. Whoever runs this service can add more.',
    'The model is not known to its provider. Whoever runs this service can check its name.',
    "The model did not accept this service's key. Whoever runs this service can check the key.",
    'The model is overloaded or down. Try again in a few minutes.',
    'The model could not be reached. Whoever runs this service can check that the model is running and that its address is correct.',
  ]);
});

it.each([
  [400, 'Your credit balance is too low to access the Anthropic API.', 'out_of_quota', anthropic],
  [400, 'You have reached your specified API usage limits.', 'out_of_quota', anthropic],
  [429, 'Quota exceeded for metric: free_tier_requests, limit: 0. Please retry in 31.2s.', 'out_of_quota', google],
  [429, 'Rate limit exceeded: free-models-per-day', 'out_of_quota', tuned],
  [429, 'exceeded_current_quota_error', 'out_of_quota', tuned],
  [400, 'Budget has been exceeded! Current cost: 10.1', 'out_of_quota', tuned],
  [429, 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000', 'over_rate_limit', tuned],
  [404, 'No endpoints found that support tool use.', 'no_tools', tuned],
  [400, 'house does not support tools', 'no_tools', tuned],
  [400, 'house is not a valid model ID', 'model_not_found', tuned],
  [400, 'Invalid model name passed in model=house', 'model_not_found', tuned],
  [400, 'Model Not Exist', 'model_not_found', tuned],
])('%i "%s" has the reason %s, and no wait', async (status, message, reason, provider) => {
  const error = await errorOf(provider.connect(), refusal(status, message));
  expect(error).toMatchObject({ reason, retryable: false, retryAfterMs: undefined });
});

it("Google's daily quota is not waited for, though it names seconds", async () => {
  const details = [
    { violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }] },
    { retryDelay: '9s' },
  ];
  expect((await errorOf(google.connect(), refusal(429, 'Quota exceeded.', { details }))).reason).toBe('out_of_quota');
});

it.each(named([chat, tuned]))('%s says when a model needs the Responses API', async (_name, provider) => {
  const answer = refusal(
    400,
    "Function tools with reasoning_effort are not supported. Use /v1/responses or set it to 'none'.",
  );
  expect((await errorOf(provider.connect(), answer)).message).toMatch(
    /Responses API, as fromAiSdk\(openai\(id\)\) does\.$/,
  );
});

describe('advice', () => {
  const settingNames = {
    apiKey: 'MODEL_API_KEY',
    baseURL: '--base-url',
    model: '--model',
    contextWindow: '--context-window',
  };

  it.each([
    ['an AI SDK model', anthropic.connect(), 'Check that its provider is given a valid key.'],
    ['chatCompletions', tuned.connect(), 'Check that the apiKey option holds a valid key.'],
    ['a program with its own names', tuned.connect({ settingNames }), 'Check that MODEL_API_KEY holds a valid key.'],
  ])('on a wrong key names what %s has', async (_what, model, advice) => {
    expect((await errorOf(model, refusal(401, 'No.'))).message).toBe(
      `${model.id} did not accept the API key (401, some_error). ${advice}`,
    );
  });

  it("names the gateway's variable for a gateway id", async () => {
    vi.stubEnv('AI_GATEWAY_API_KEY', CONNECTION.apiKey);
    vi.stubGlobal('fetch', async () => refusal(401, 'No.', { type: 'authentication_error' }));
    onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
    expect((await call(fromAiSdk('openai/gpt-5.6'))).error.message).toContain('AI_GATEWAY_API_KEY');
  });

  it.each([
    [refusal(404, 'No.'), 'Check --model and --base-url.'],
    [HttpResponse.error(), 'Check the network and --base-url, and make sure that the server is running.'],
    [refusal(413, 'No.'), 'If this keeps happening, set a smaller context window with --context-window.'],
    [refusal(400, 'Invalid signature.'), 'If this keeps happening, use another model.'],
    [refusal(400, 'No.'), 'If this keeps happening, use another model.'],
    [refusal(400, 'Please use /v1/responses instead.'), "Use it through OpenAI's Responses API."],
  ])('names no option to a program with its own names (%#)', async (answer, advice) => {
    const { message } = await errorOf(tuned.connect({ settingNames }), answer);
    expect(message.slice(-advice.length)).toBe(advice);
  });

  it('on an unknown window goes by those names too', () => {
    const onWarning = vi.fn();
    tuned.connect({ settingNames, onWarning }, 'house');
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/Set it with --context-window\.$/)]]);
  });
});
