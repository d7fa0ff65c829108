import { HttpResponse } from 'msw';
import { expect, it } from 'vitest';
import { call, REQUEST, runLoop, save, step, user } from '../test/calls.js';
import { eventStream, mockApi } from '../test/mock-api.js';
import { anthropic, compatible, deepseek, groq, responses, tuned } from '../test/providers.js';

const serve = mockApi();
const callMessages = ({ body }) => body.messages.filter((message) => message.tool_calls);

it.each([
  ['DeepSeek by its own package', deepseek, 'deepseek-v4-pro', {}],
  ['DeepSeek by the compatible package', compatible, 'deepseek-v4-pro', {}],
  ['DeepSeek by chatCompletions', tuned, 'deepseek-v4-pro', {}],
  ['Kimi', compatible, 'moonshotai/Kimi-K2.5', {}],
  ['a model that the host marks', compatible, 'house', { sendReasoning: 'always' }],
])('%s gets reasoning_content with every replayed call, whoever made it', async (_what, provider, id, options) => {
  const demanding = (reply) => () =>
    callMessages(requests.at(-1)).every((message) => message.reasoning_content)
      ? eventStream(provider.sse(reply))
      : HttpResponse.json({ error: { message: 'reasoning_content is missing' } }, { status: 400 });
  const replies = [{ thinking: 'plan', calls: [save('b.ts')] }, { calls: [save('c.ts')] }, { text: 'Done.' }];
  const requests = serve(...replies.map(demanding));
  const history = [user('Begin.'), ...step('another', 'call00001', { type: 'thinking', text: 'foreign' })];
  const { status } = await runLoop(provider.connect({ contextWindow: 64_000, ...options }, id), { history });

  expect(status).toBe('completed');
  expect(callMessages(requests[2]).map((message) => message.reasoning_content)).toEqual([' ', 'plan', ' ']);
});

it.each([
  ['another family', compatible, 'house', {}],
  ['another family by chatCompletions', tuned, 'house', {}],
  ['DeepSeek when the host says own', compatible, 'deepseek-v4-pro', { sendReasoning: 'own' }],
  ['Kimi on Groq', groq, 'moonshotai/kimi-k2-instruct', {}],
  ["Kimi behind Anthropic's API", anthropic, 'kimi-k2.5', { maxOutputTokens: 100 }],
])('%s gets no blank reasoning', async (_what, provider, id, options) => {
  const requests = serve(provider.sse({ text: 'Done.' }));
  const warnings = [];
  const onWarning = (line) => warnings.push(line);
  const model = provider.connect({ contextWindow: 64_000, onWarning, ...options }, id);
  await call(model, { request: { ...REQUEST, messages: [user('Begin.'), ...step(id, 'call00001')] } });

  expect(JSON.stringify(requests[0].body.messages)).not.toMatch(/reasoning|thinking/);
  expect(warnings).toEqual([]);
});

it.each([
  ['a compatible server', compatible],
  ['chatCompletions', tuned],
  ['OpenAI', responses],
])("with 'never', %s gets neither its reasoning nor the ids that refer to it", async (_what, provider) => {
  const reply = { thinking: 'plan', signature: 'signed', text: 'Saving.', calls: [save('a.ts')] };
  const requests = serve(provider.sse(reply), provider.sse({ text: 'Done.' }));
  await runLoop(provider.connect({ sendReasoning: 'never' }));

  const sent = JSON.stringify(requests[1].body);
  expect(sent).toContain('Saving.');
  expect(sent).not.toMatch(/plan|signed|rs_1|msg_1|fc_0/);
});
