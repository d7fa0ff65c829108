import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { call, REQUEST, runLoop, save } from '../test/calls.js';
import { eventStream, mockApi } from '../test/mock-api.js';
import { anthropic, anthropics, chat, compatible, google, named, providers, responses } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();

async function sent(provider, outputRoom?: number, { modelId, ...options } = {}) {
  const requests = serve(provider.sse({ text: 'Hello.' }));
  const warnings = [];
  const onWarning = (line) => warnings.push(line);
  const model = provider.connect({ contextWindow: 200_000, onWarning, ...options }, modelId);
  await call(model, { request: { ...REQUEST, outputRoom } });
  const [{ body }] = requests;
  const limit = /"max\w*tokens":(\d+)/i.exec(JSON.stringify(body))?.[1];
  return { limit: limit && Number(limit), thinking: body.thinking, warnings };
}

it.each(named(providers))('%s is sent the lower of a stated limit and the room', async (_name, provider) => {
  expect(await sent(provider, 4999, { maxOutputTokens: 5000 })).toMatchObject({ limit: 4999, warnings: [] });
  expect(await sent(provider, 5001, { maxOutputTokens: 5000 })).toMatchObject({ limit: 5000, warnings: [] });
});

it.each(named([responses, chat, google, compatible]))(
  '%s is sent no limit unless one is stated',
  async (_name, provider) => {
    expect((await sent(provider, 100)).limit).toBeUndefined();
  },
);

describe.each(named(anthropics))("%s's own limit", (_name, provider) => {
  it.each([
    'claude-sonnet-5-5',
    'claude-fable-5-2',
    'claude-opus-4-6',
    'claude-sonnet-4-6',
    'claude-opus-4-5',
    'claude-haiku-4-5-20251001',
    'claude-sonnet-4-20250514',
    'claude-opus-4-1',
    'claude-opus-4-20250514',
    'claude-3-haiku-20240307',
    'claude-next',
    'house',
  ])('for %s is lowered to the room, and never raised', async (modelId) => {
    const usual = await sent(provider, undefined, { modelId });
    expect(await sent(provider, usual.limit + 1, { modelId })).toEqual(usual);
    expect(await sent(provider, usual.limit - 1, { modelId })).toMatchObject({ limit: usual.limit - 1, warnings: [] });
  });

  it.each([
    [70_000, 64_000, { type: 'enabled', budget_tokens: 10_000 }],
    [30_000, 30_000, { type: 'enabled', budget_tokens: 10_000 }],
    [8000, 8000, { type: 'enabled', budget_tokens: 4000 }],
    [2000, 2000, undefined],
  ])('with a thinking budget and room for %i is %i', async (room, limit, thinking) => {
    const providerOptions = { anthropic: { thinking: { type: 'enabled', budgetTokens: 10_000 } } };
    const got = await sent(provider, room, { providerOptions });
    expect(got).toMatchObject({ limit, warnings: [] });
    expect(got.thinking?.type === 'enabled' ? got.thinking : undefined).toEqual(thinking);
  });
});

describe.each(['claude-haiku-4-5', 'claude-opus-4-1', 'claude-sonnet-5-5'])('the limit of %s', (modelId) => {
  it.each(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'])('fits with %s reasoning', async (reasoning) => {
    const usual = await sent(anthropic, undefined, { modelId, reasoning });
    const { limit, thinking, warnings } = await sent(anthropic, 30_000, { modelId, reasoning });
    expect({ limit, warnings }).toEqual({ limit: 30_000, warnings: usual.warnings });
    expect(thinking.type).toBe(usual.thinking.type);
    expect(thinking.budget_tokens ?? 0).toBeLessThan(limit);
  });
});

it('a run at 70% of its window asks for no more output than fits, and does not compact', async () => {
  const input = 140_000;
  const requests = serve(anthropic.sse({ calls: [save('a.ts')], usage: { input, output: 20 } }), () =>
    input + requests[1].body.max_tokens > 200_000
      ? HttpResponse.json({ message: 'input length and `max_tokens` exceed context limit' }, { status: 400 })
      : eventStream(anthropic.sse({ text: 'Done.' })),
  );
  const { status } = await runLoop(fromAiSdk(anthropic.model('claude-haiku-4-5')));

  expect(status).toBe('completed');
  expect(requests).toHaveLength(2);
  expect(requests[0].body.max_tokens).toBe(64_000);
  expect(requests[1].body.max_tokens).toBeGreaterThan(30_000);
});
