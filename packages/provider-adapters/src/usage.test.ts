import { expect, it } from 'vitest';
import { anthropicSse } from '../test/anthropic-wire.js';
import { call, runLoop } from '../test/calls.js';
import { chatEvents, chatSse } from '../test/chat-wire.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, anthropics, chat, compatible, named, providers } from '../test/providers.js';
import { FINISH, standInModel } from '../test/stand-in-model.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const dollars = (millionths: number) => expect.closeTo(millionths / 1e6, 10);

async function usageOf(body: string, model, options = {}) {
  serve(body);
  const { finish } = await call(fromAiSdk(model, options));
  return finish.usage;
}

it.each(named(providers))('%s counts the cache within the input, at the stated price', async (_name, provider) => {
  const body = provider.sse({ text: 'Hello.', usage: { input: 1000, output: 50, cached: 400 } });
  serve(body);
  expect((await call(provider.connect({ price: { input: 2, output: 10, cacheRead: 0.5 } }))).finish.usage).toEqual({
    inputTokens: 1000,
    outputTokens: 50,
    cacheReadTokens: 400,
    cacheWriteTokens: 0,
    costUsd: dollars(600 * 2 + 400 * 0.5 + 50 * 10),
  });
});

const CACHED = anthropicSse({ text: 'Hello.', usage: { input: 900, output: 50, cacheRead: 400, cacheWrite: 200 } });

it.each(named(anthropics))('%s counts cache writes, at the list price', async (_name, provider) => {
  expect(await usageOf(CACHED, provider.model('claude-haiku-4-5'))).toEqual({
    inputTokens: 1500,
    outputTokens: 50,
    cacheReadTokens: 400,
    cacheWriteTokens: 200,
    costUsd: dollars(900 * 1 + 400 * 0.1 + 200 * 1.25 + 50 * 5),
  });
});

it.each([
  [{ input: 2, output: 10 }, 1500 * 2 + 50 * 10],
  [{ input: 2, output: 10, cacheRead: 0, cacheWrite: 3 }, 900 * 2 + 200 * 3 + 50 * 10],
  [{ input: 0, output: 0 }, 0],
])('a stated price of %j replaces the list price', async (price, cost) => {
  expect((await usageOf(CACHED, anthropic.model(), { price })).costUsd).toEqual(dollars(cost));
});

it('gives no cost for a model with no price', async () => {
  const usage = await usageOf(compatible.sse({ text: 'Hello.' }), compatible.model('house'), { contextWindow: 8000 });
  expect(usage).toStrictEqual({ inputTokens: 100, outputTokens: 20, cacheReadTokens: 0, cacheWriteTokens: 0 });
});

it.each([
  ['sends none', chatSse(chatEvents({ text: 'Hello.' }).slice(0, -1))],
  ['sends zeros', compatible.sse({ text: 'Hello.', usage: { input: 0, output: 0 } })],
])('gives no usage when the server %s', async (_what, body) => {
  expect(await usageOf(body, compatible.model())).toBeUndefined();
});

it('asks for usage, and a run marks its own count as an estimate when none comes', async () => {
  const requests = serve(chatSse(chatEvents({ text: 'Hello.' }).slice(0, -1)));
  const { status, usage } = await runLoop(fromAiSdk(chat.model()));

  expect(requests[0].body.stream_options).toEqual({ include_usage: true });
  expect({ status, estimated: usage.estimated }).toEqual({ status: 'completed', estimated: true });
  expect(usage.inputTokens).toBeGreaterThan(0);
});

it.each(named(providers))('a run on %s measures a mostly cached prompt at its whole size', async (_name, provider) => {
  serve(provider.sse({ text: 'Hello.', usage: { input: 50_000, output: 5, cached: 48_000 } }));
  const { history, usage } = await runLoop(provider.connect());

  expect(history[1].tokens).toEqual({ input: 50_000, output: 5 });
  expect(usage).toMatchObject({ inputTokens: 50_000, cacheReadTokens: 48_000 });
  expect(usage.estimated).toBeUndefined();
});

const v2 = (totalTokens: number) => ({
  finishReason: 'stop',
  usage: { inputTokens: 10, outputTokens: 30, reasoningTokens: 20, totalTokens },
});
const v4 = (inputTokens, outputTokens) => ({ usage: { inputTokens, outputTokens } });

it.each([
  ['V2 reasoning within the output', v2(40), 10, 30],
  ['V2 reasoning apart from the output', v2(60), 10, 50],
  ['reasoning that exceeds the output', v4({ total: 10 }, { total: 5, reasoning: 20 }), 10, 25],
  ['a cache that exceeds the input', v4({ total: 10, cacheRead: 90 }, { total: 5 }), 100, 5],
])('counts %s once', async (_what, fields, inputTokens, outputTokens) => {
  const { finish } = await call(fromAiSdk(standInModel([{ ...FINISH, ...fields }])));
  expect(finish.usage).toMatchObject({ inputTokens, outputTokens });
});

it.each(named(anthropics))("%s's one-hour cache writes have their own price", async (_name, provider) => {
  const split = '"cache_creation":{"ephemeral_5m_input_tokens":50,"ephemeral_1h_input_tokens":150},';
  const body = CACHED.replace('"cache_creation_input_tokens"', `${split}$&`);
  expect(await usageOf(body, provider.model('claude-haiku-4-5'))).toEqual({
    ...(await usageOf(CACHED, provider.model('claude-haiku-4-5'))),
    costUsd: dollars(900 * 1 + 400 * 0.1 + 50 * 1.25 + 150 * 2 + 50 * 5),
  });
});

it("GPT's input costs double past 272,000 tokens", () => {
  const { costOf } = fromAiSdk(chat.model('gpt-5.4'));
  const rate = (inputTokens) =>
    costOf({ inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }) / inputTokens;
  expect(rate(273_000) / rate(271_000)).toBeCloseTo(2);
});

it.each([
  ['gpt-5.4', {}, 922_000],
  ['gpt-5.4-mini', {}, 272_000],
  ['gpt-5.4-mini', { contextWindow: 400_000 }, 272_000],
  ['gpt-4.1', {}, undefined],
  ['gpt-oss-120b', { contextWindow: 131_072 }, undefined],
])('%s with %j takes at most %s tokens of input', (id, options, cap) => {
  expect(fromAiSdk(chat.model(id), options).maxInputTokens).toBe(cap);
});
