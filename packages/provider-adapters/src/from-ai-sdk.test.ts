import { HttpResponse } from 'msw';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { call, joined, PROMPT, REQUEST } from '../test/calls.js';
import { CONNECTION, mockApi } from '../test/mock-api.js';
import { anthropic, anthropicV2, anthropicV3, chat, compatible, google, responses } from '../test/providers.js';
import { dataEvents } from '../test/sse.js';
import { FINISH, standInModel } from '../test/stand-in-model.js';
import { fromAiSdk } from './index.js';

// The real gateway package, with its default instance pointed at the stand-in API.
vi.mock('@ai-sdk/gateway', async (original) => {
  const { CONNECTION } = await import('../test/mock-api.js');
  return { gateway: (await original()).createGateway(CONNECTION) };
});

const serve = mockApi();
afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function watched(model, options = {}) {
  const warnings = [];
  return { ...fromAiSdk(model, { onWarning: (line) => warnings.push(line), ...options }), warnings };
}

describe('the context window', () => {
  it.each([
    ["Anthropic's model", anthropic.model('claude-sonnet-5-5'), 1_000_000],
    ['a dated id', anthropic.model('claude-haiku-4-5-20251001'), 200_000],
    ["OpenAI's model", responses.model('gpt-5.4-mini'), 400_000],
    ['a model smaller than the default', chat.model('gpt-4'), 8192],
    ["Google's model", google.model('gemini-2.5-flash'), 1_048_576],
    ['a gateway id', 'anthropic/claude-haiku-4.5', 200_000],
    ["an open model's gateway id", 'deepseek/deepseek-v4-pro', 1_000_000],
    ['a closed model behind a proxy', compatible.model('anthropic/claude-haiku-4-5'), 200_000],
  ])('of %s is known', (_what, model, contextWindow) => {
    expect(watched(model)).toMatchObject({ contextWindow, warnings: [] });
  });

  it.each([
    ['an unknown model', anthropic.model('house-blend')],
    ['an unknown gateway id', 'acme/house-blend'],
    ['an open model on a host of its own', compatible.model('deepseek-v4-pro', 'ollama')],
  ])('of %s is the default, with a warning', (_what, model) => {
    expect(watched(model, { id: 'main' })).toMatchObject({
      contextWindow: 128_000,
      warnings: [expect.stringMatching(/of main is not known.*128000.*contextWindow/)],
    });
  });

  it.each(['claude-haiku-4-5', 'house-blend'])('of %s can be stated', (id) => {
    expect(watched(anthropic.model(id), { contextWindow: 9000 })).toMatchObject({ contextWindow: 9000, warnings: [] });
  });
});

it("takes the model's id, unless one is stated", () => {
  const models = [fromAiSdk(anthropic.model()), fromAiSdk('openai/gpt-5.6'), fromAiSdk(chat.model(), { id: 'fast' })];
  expect(models.map(({ id }) => id)).toEqual(['claude-haiku-4-5', 'openai/gpt-5.6', 'fast']);
});

describe('warnings', () => {
  const warningOf = (message: string) => ({ type: 'stream-start', warnings: [{ type: 'other', message }] });

  it('go to process.emitWarning by default', () => {
    const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    fromAiSdk('acme/house-blend');
    expect(emitWarning.mock.calls).toEqual([[expect.stringContaining('acme/house-blend'), 'BuildloopWarning']]);
  });

  it.each([
    ['V4', anthropic],
    ['V2', anthropicV2],
  ])('of a %s provider are passed on once', async (_version, provider) => {
    serve(provider.sse({ text: 'One.' }), provider.sse({ text: 'Two.' }));
    const model = watched(provider.model(), { maxOutputTokens: 900_000 });
    await call(model);
    await call(model);
    expect(model.warnings).toEqual([expect.stringMatching(/^claude-haiku-4-5: maxOutputTokens \(unsupported.*900000/)]);
  });

  it('that differ only in a count are passed on once', async () => {
    const model = watched(standInModel([warningOf('Replayed 9 parts.'), warningOf('Replayed 10 parts.'), FINISH]));
    await call(model);
    expect(model.warnings).toEqual(['claude-haiku-4-5: Replayed 9 parts.']);
  });

  it('do not quote the prompt', async () => {
    const model = watched(standInModel([warningOf(`Skipped: ${PROMPT}`), FINISH]));
    await call(model);
    expect(model.warnings).toEqual(['claude-haiku-4-5: Skipped: […]']);
  });
});

describe('reasoning effort', () => {
  it.each([
    ['Anthropic', anthropic, 'claude-sonnet-5-5', { output_config: { effort: 'low' } }],
    ['OpenAI', responses, undefined, { reasoning: { effort: 'low' } }],
    ['Google', google, undefined, { generationConfig: { thinkingConfig: { thinkingLevel: 'low' } } }],
  ])('reaches %s', async (_name, provider, id, expected) => {
    const requests = serve(provider.sse({ text: 'Hello.' }));
    const model = watched(provider.model(id), { reasoning: 'low' });
    await call(model);
    expect(requests[0].body).toMatchObject(expected);
    expect(model.warnings).toEqual([]);
  });

  it.each([
    ['V3', anthropicV3],
    ['V2', anthropicV2],
  ])('is ignored for a %s model, with one warning', async (_version, provider) => {
    const requests = serve(provider.sse({ text: 'One.' }), provider.sse({ text: 'Two.' }));
    const model = watched(provider.model(), { reasoning: 'low' });
    await call(model);
    await call(model);
    expect(requests[1].body).not.toHaveProperty('thinking');
    expect(model.warnings).toEqual([expect.stringMatching(/reasoning.*ignored.*providerOptions/)]);
  });
});

describe('a gateway id', () => {
  const HELLO = [
    { type: 'text-delta', id: '0', delta: 'Hello.' },
    { ...FINISH, usage: { inputTokens: { total: 1000 }, outputTokens: { total: 100 } } },
  ];

  it('is called through the gateway, and priced', async () => {
    const requests = serve(dataEvents(HELLO));
    const { parts, finish } = await call(fromAiSdk('openai/gpt-5.4-mini'));

    expect(joined(parts, 'text')).toBe('Hello.');
    expect(finish.usage.costUsd).toBeCloseTo((1000 * 0.75 + 100 * 4.5) / 1e6, 10);
    expect(requests).toHaveLength(1);
    expect(requests[0].headers.get('ai-language-model-id')).toBe('openai/gpt-5.4-mini');
    expect(requests[0].body.providerOptions).toEqual({
      openai: { reasoningSummary: 'auto', store: false, promptCacheKey: expect.any(String) },
    });
  });

  it('of Claude gets cache breakpoints, and a limit that fits the window', async () => {
    const requests = serve(dataEvents(HELLO));
    await call(fromAiSdk('anthropic/claude-haiku-4.5'), { request: { ...REQUEST, outputRoom: 9000 } });
    const marked = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
    expect(requests[0].body).toMatchObject({ prompt: [marked, marked], maxOutputTokens: 9000 });
  });

  it('passes on how long to wait', async () => {
    const error = { type: 'rate_limit_exceeded', message: 'Slow down.' };
    serve(HttpResponse.json({ error }, { status: 429, headers: { 'retry-after': '7' } }));
    expect((await call(fromAiSdk('openai/gpt-5.6'))).error.retryAfterMs).toBe(7000);
  });

  it.each([
    [401, 'authentication_error', 'model_auth', false],
    [404, 'model_not_found', 'model_error', false],
    [429, 'rate_limit_exceeded', 'rate_limited', true],
    [500, 'internal_server_error', 'model_unavailable', true],
  ])('fails with %i %s as %s', async (status, type, code, retryable) => {
    const message = `${CONNECTION.apiKey} sent ${PROMPT}`;
    const requests = serve(HttpResponse.json({ error: { type, message } }, { status }));
    const { error } = await call(fromAiSdk('openai/gpt-5.6'));

    expect(error).toMatchObject({ code, retryable });
    expect(error.message).not.toMatch(/madeUpKey|secret recipe/);
    expect(requests).toHaveLength(1);
  });

  it('is resolved once, on first use, by the default provider if one is set', async () => {
    const model = fromAiSdk('openai/gpt-5.6');
    const standIn = standInModel(HELLO);
    const languageModel = vi.fn(() => standIn);
    vi.stubGlobal('AI_SDK_DEFAULT_PROVIDER', { languageModel });
    await call(model);
    await call(model);

    expect(languageModel.mock.calls).toEqual([['openai/gpt-5.6']]);
    expect(standIn.calls).toHaveLength(2);
  });
});

describe('bad input', () => {
  const invalid = (words: string) =>
    expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(words) });

  it.each([
    [undefined, 'got undefined'],
    [null, 'got null'],
    [' ', 'names no model'],
    [7, 'a number'],
    [anthropic.model, 'call it with a model id'],
    [Promise.resolve(), 'Await it'],
    [{ specificationVersion: 'v4', provider: 'openai', modelId: 'an-embedder' }, 'not a language model'],
    [standInModel([], { specificationVersion: 'v1' }), 'specification v1'],
  ])('model %# is refused', (model, words) => {
    expect(() => fromAiSdk(model)).toThrow(invalid(words));
  });

  it.each([
    ['id', ' '],
    ['contextWindow', 0],
    ['contextWindow', 1.5],
    ['contextWindow', '8000'],
    ['maxOutputTokens', -1],
    ['price', { input: 1 }],
    ['price', { input: 1, output: Number.NaN }],
    ['price', { input: 1, output: 1, cacheWrite: -1 }],
    ['price', { input: 1, output: 1, cacheRead: null }],
    ['providerOptions', { store: false }],
    ['reasoning', 'extreme'],
    ['sendReasoning', true],
    ['cache', 'off'],
    ['requireFinishReason', 0],
    ['onWarning', true],
  ])('%s: %j is refused by name', (name, value) => {
    expect(() => fromAiSdk(anthropic.model(), { [name]: value })).toThrow(invalid(`${name}: must be`));
  });

  it('options that are not an object are refused', () => {
    expect(() => fromAiSdk(anthropic.model(), null)).toThrow(invalid('options: must be an object'));
  });

  it('an unknown option, which would do nothing', () => {
    expect(() => fromAiSdk(anthropic.model(), { prices: {} })).toThrow(invalid('prices: is not one of its options'));
  });
});
