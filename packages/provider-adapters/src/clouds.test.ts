import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createBedrockAnthropic } from '@ai-sdk/amazon-bedrock/anthropic';
import { createVertex } from '@ai-sdk/google-vertex';
import { createVertexAnthropic } from '@ai-sdk/google-vertex/anthropic';
import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { bedrockResponse } from '../test/bedrock-wire.js';
import { call, REQUEST, runLoop, save } from '../test/calls.js';
import { CONNECTION, mockApi } from '../test/mock-api.js';
import { anthropic, google } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const AWS = { ...CONNECTION, region: 'us-east-1' };
const SONNET = 'us.anthropic.claude-sonnet-5-5';
const HAIKU = 'global.anthropic.claude-haiku-4-5-20251001-v1:0';
const bedrock = (id, options) => fromAiSdk(createAmazonBedrock(AWS)(id), { contextWindow: 1_000_000, ...options });

async function sent(model, answer, request = {}) {
  const requests = serve(answer);
  await call(model, { request: { ...REQUEST, ...request } });
  return requests[0].body;
}

describe("Bedrock's Converse", () => {
  const sentBy = (id, options, request) => sent(bedrock(id, options), bedrockResponse({ text: 'Hello.' }), request);

  it.each([
    [SONNET, {}, undefined, 128_000, undefined],
    [SONNET, {}, 50_000, 50_000, undefined],
    [SONNET, { maxOutputTokens: 9_000 }, undefined, 9_000, undefined],
    [HAIKU, {}, undefined, 64_000, undefined],
    [HAIKU, { reasoning: 'medium' }, undefined, 64_000, 19_200],
    [HAIKU, { reasoning: 'high' }, 8_000, 8_000, 4_000],
    [
      HAIKU,
      { providerOptions: { amazonBedrock: { reasoningConfig: { type: 'enabled', budgetTokens: 9_000 } } } },
      8_000,
      8_000,
      4_000,
    ],
    ['us.amazon.nova-pro-v1:0', {}, undefined, undefined, undefined],
  ])('is told the output limit of %s with %j and room for %s', async (id, options, outputRoom, limit, budget) => {
    const { inferenceConfig, additionalModelRequestFields: more } = await sentBy(id, options, { outputRoom });
    expect([inferenceConfig?.maxTokens, more?.thinking?.budget_tokens]).toEqual([limit, budget]);
  });

  it('caches the system prompt and both requests, and gets its own call ids back', async () => {
    const requests = serve(bedrockResponse({ calls: [save('a.ts')] }), bedrockResponse({ text: 'Done.' }));
    expect((await runLoop(bedrock(SONNET))).status).toBe('completed');

    const { system, messages } = requests[1].body;
    const lasts = [system, ...messages.map(({ content }) => content)].map((blocks) => blocks.at(-1));
    const point = { cachePoint: { type: 'default' } };
    expect(lasts).toEqual([point, point, { toolUse: expect.objectContaining({ toolUseId: 'tooluse_0' }) }, point]);
  });

  it('is sent no cache point for another family', async () => {
    expect(JSON.stringify(await sentBy('us.meta.llama4-maverick-17b-instruct-v1:0'))).not.toContain('cachePoint');
  });

  it("is asked for a summary of Claude's thinking", async () => {
    const { additionalModelRequestFields } = await sentBy(SONNET);
    expect(additionalModelRequestFields.thinking).toEqual({ type: 'adaptive', display: 'summarized' });
  });

  it('has its one-hour cache priced apart', async () => {
    const cacheDetails = [
      { ttl: '5m', inputTokens: 100 },
      { ttl: '1h', inputTokens: 900 },
    ];
    serve(bedrockResponse({ text: 'Hello.' }, { cacheWriteInputTokens: 1_000, cacheDetails }));
    const { finish } = await call(
      bedrock(SONNET, { price: { input: 0, output: 0, cacheWrite: 1, hourCacheWrite: 2 } }),
    );
    expect(finish.usage.costUsd).toBeCloseTo(1_900 / 1e6, 10);
  });
});

it.each([
  [
    'Vertex',
    () =>
      createVertexAnthropic({ baseURL: CONNECTION.baseURL, generateAuthToken: async () => 'made-up' })(
        'claude-haiku-4-5@20251001',
      ),
  ],
  ['Bedrock', () => createBedrockAnthropic(AWS)(HAIKU)],
])("Claude by Anthropic's API on %s gets a limit that fits, and cache marks", async (_cloud, model) => {
  const claude = fromAiSdk(model(), { contextWindow: 200_000 });
  const answer = anthropic.sse({ text: 'Hello.' });
  const body = await sent(claude, answer);
  expect([body.max_tokens, body.system[0].cache_control]).toEqual([64_000, { type: 'ephemeral' }]);
  expect((await sent(claude, answer, { outputRoom: 5_000 })).max_tokens).toBe(5_000);
});

it("Gemini on Vertex is asked for its thoughts, beside the caller's own options", async () => {
  const providerOptions = { vertex: { thinkingConfig: { thinkingLevel: 'low' } } };
  const model = fromAiSdk(createVertex(CONNECTION)('gemini-3-flash-preview'), { providerOptions });
  const { generationConfig } = await sent(model, google.sse({ text: 'Hello.' }));
  expect(generationConfig.thinkingConfig).toEqual({ thinkingLevel: 'low', includeThoughts: true });
  expect(model.takesImagesInResults).toBe(true);
});

it("Bedrock's refusal of a model id says so", async () => {
  serve(HttpResponse.json({ message: 'The provided model identifier is invalid.' }, { status: 400 }));
  expect((await call(bedrock(SONNET))).error.reason).toBe('model_not_found');
});
