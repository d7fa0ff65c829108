import { HttpResponse } from 'msw';
import { expect, it } from 'vitest';
import { call, runLoop, save } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, chat, google, responses } from '../test/providers.js';

const serve = mockApi();
const SUMMARIZED = { type: 'adaptive', display: 'summarized' };
const own = (vendor, values) => ({ providerOptions: { [vendor]: values } });

it.each([
  ['claude-sonnet-5-5', {}, SUMMARIZED, anthropic],
  ['claude-sonnet-5-5', { reasoning: 'low' }, SUMMARIZED, anthropic],
  ['claude-opus-5', own('anthropic', { thinking: { type: 'adaptive' } }), SUMMARIZED, anthropic],
  [
    'claude-opus-5',
    own('anthropic', { thinking: { type: 'adaptive', display: 'omitted' } }),
    { type: 'adaptive', display: 'omitted' },
    anthropic,
  ],
  ['claude-sonnet-5', { reasoning: 'none' }, { type: 'disabled' }, anthropic],
  ['claude-opus-4-7', { reasoning: 'high' }, SUMMARIZED, anthropic],
  ['claude-sonnet-4-6', {}, undefined, anthropic],
  ['claude-haiku-4-5-20251001', {}, undefined, anthropic],
  ['gpt-5.6', {}, { summary: 'auto' }, responses],
  ['o3', {}, { summary: 'auto' }, responses],
  ['gpt-5.6', own('openai', { reasoningSummary: null }), undefined, responses],
  ['gpt-4.1', {}, undefined, responses],
  ['gpt-5.6', {}, undefined, chat],
  ['gemini-3-flash-preview', {}, { includeThoughts: true }, google],
  ['gemini-3-flash-preview', { reasoning: 'low' }, { includeThoughts: true, thinkingLevel: 'low' }, google],
  ['gemini-2.5-flash', own('google', { thinkingConfig: { thinkingBudget: 0 } }), { thinkingBudget: 0 }, google],
  ['gemini-2.0-flash', {}, undefined, google],
])('%s with %j is asked to think as %j', async (id, options, asked, provider) => {
  const requests = serve(provider.sse({ text: 'Hello.' }));
  const warnings = [];
  await call(provider.connect({ contextWindow: 1_000_000, onWarning: (line) => warnings.push(line), ...options }, id));
  const { thinking, reasoning, generationConfig } = requests[0].body;
  expect([thinking ?? reasoning ?? generationConfig?.thinkingConfig, warnings]).toEqual([asked, []]);
});

it('an organization that may have no summaries is not asked for one again', async () => {
  const error = {
    message: 'Your organization must be verified to generate reasoning summaries.',
    code: 'unsupported_value',
  };
  const replies = [{ calls: [save('a.ts')] }, { text: 'Done.' }].map(responses.sse);
  const requests = serve(HttpResponse.json({ error }, { status: 400 }), ...replies);
  expect((await runLoop(responses.connect())).status).toBe('completed');
  expect(requests.map(({ body }) => body.reasoning?.summary)).toEqual(['auto', undefined, undefined]);
});
