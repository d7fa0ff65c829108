import { createOpenAI } from '@ai-sdk/openai';
import { describe, expect, it } from 'vitest';
import { anthropicEvents } from '../test/anthropic-wire.js';
import { call, joined, REQUEST, runLoop, save } from '../test/calls.js';
import { CONNECTION, mockApi } from '../test/mock-api.js';
import { anthropic, anthropics, chat, compatible, google, named, providers, responses } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const thinking = 'The menu is in one file.\nI will save it. ';
const signature = 'EqQB+made/up==';
const REPLY = { thinking, signature, text: 'Saving.', calls: [save('a.ts'), save('locked')] };

/** The body of the request that follows `first`. */
async function secondRequest(provider, first: string, options = {}) {
  const requests = serve(first, provider.sse({ text: 'Done.' }));
  const warnings = [];
  const run = await runLoop(fromAiSdk(provider.model(), { onWarning: (line) => warnings.push(line), ...options }));
  // A package warns when it drops reasoning or makes up a signature.
  expect({ status: run.status, warnings }).toEqual({ status: 'completed', warnings: [] });
  return { body: requests[1].body, thought: joined(run.events, 'thinking') };
}

describe.each(anthropics.map((provider) => [provider.name, provider]))('%s is sent', (_name, provider) => {
  it('its signed thinking, text and calls in order, then their results', async () => {
    const { body, thought } = await secondRequest(provider, provider.sse(REPLY));
    const [, { content }, results] = body.messages;

    expect(thought).toBe(thinking);
    expect(content).toMatchObject([
      { type: 'thinking', thinking, signature },
      { type: 'text', text: 'Saving.' },
      ...REPLY.calls.map((sent) => ({ type: 'tool_use', ...sent })),
    ]);
    expect(results.content).toEqual([
      { type: 'tool_result', tool_use_id: content[2].id, content: 'Saved a.ts' },
      {
        type: 'tool_result',
        tool_use_id: content[3].id,
        content: expect.stringContaining('locked'),
        is_error: true,
        cache_control: { type: 'ephemeral' },
      },
    ]);
  });

  it.each([
    ['thinking that is only a signature', undefined, { type: 'thinking', thinking: '', signature }],
    ['redacted thinking', { type: 'redacted_thinking', data: signature }],
  ])('%s', async (_what, block, expected = block) => {
    const events = anthropicEvents({ ...REPLY, thinking: '' });
    if (block) events.splice(1, 2, { type: 'content_block_start', index: 0, content_block: block });
    const { body } = await secondRequest(provider, provider.frame(events));
    expect(body.messages[1].content[0]).toEqual(expected);
  });

  it('no blank system prompt', async () => {
    const requests = serve(provider.sse({ text: 'Hello.' }));
    await call(fromAiSdk(provider.model()), { request: { ...REQUEST, system: ' \n' } });
    expect(requests[0].body).not.toHaveProperty('system');
  });
});

describe('OpenAI Responses is sent', () => {
  it.each([
    ['with', thinking, [{ type: 'summary_text', text: thinking }]],
    ['without', '', []],
  ])('its encrypted reasoning %s a summary, and no references', async (_with, thinking, summary) => {
    const { body, thought } = await secondRequest(responses, responses.sse({ ...REPLY, thinking }));
    const [, , ...items] = body.input;

    expect(thought).toBe(thinking);
    expect(body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
    expect(items).toMatchObject([
      { type: 'reasoning', encrypted_content: signature, summary },
      { role: 'assistant' },
      ...REPLY.calls.map(({ name, input }) => ({ type: 'function_call', name, arguments: JSON.stringify(input) })),
      { type: 'function_call_output', call_id: items[2].call_id, output: 'Saved a.ts' },
      { type: 'function_call_output', call_id: items[3].call_id },
    ]);
    expect(JSON.stringify(items[1])).toContain('Saving.');
  });

  const azure = () => createOpenAI({ ...CONNECTION, name: 'azure' })('gpt-5.4-mini');
  it.each([
    ['store: false beside other options', responses.model, { openai: { user: 'u1' } }, { store: false, user: 'u1' }],
    ["the caller's own store", responses.model, { openai: { store: true } }, { store: true }],
    ['store: false under the name azure', azure, undefined, { store: false }],
    ["store: false beside Azure's options", azure, { azure: { user: 'u1' } }, { store: false, user: 'u1' }],
  ])('%s', async (_what, model, providerOptions, expected) => {
    const requests = serve(responses.sse({ text: 'Hello.' }));
    await call(fromAiSdk(model(), { providerOptions }));
    expect(requests[0].body).toMatchObject(expected);
  });
});

it.each([
  ['Anthropic', anthropic, anthropic.model()],
  ['Google', google, google.model()],
  ['OpenAI Chat', chat, chat.model()],
  ['a compatible server named openai', compatible, compatible.model(undefined, 'openai')],
])('%s is sent no store field', async (_name, provider, model) => {
  const requests = serve(provider.sse({ text: 'Hello.' }));
  await call(fromAiSdk(model));
  expect(requests[0].body).not.toHaveProperty('store');
});

it.each(named(providers))('%s is sent an image, after its text', async (_name, provider) => {
  const data = 'iVBORw0KGgoAAAANSUhEUg==';
  const content = [
    { type: 'text', text: 'Like this.' },
    { type: 'image', mediaType: 'image/png', data },
  ];
  const requests = serve(provider.sse({ text: 'Hello.' }));
  await call(provider.connect(), { request: { ...REQUEST, messages: [{ role: 'user', content }] } });
  expect(JSON.stringify(requests[0].body)).toMatch(new RegExp(`Like this.*image/png(;base64,|","data":")${data}"`));
});

describe('Google is sent', () => {
  it('its thought signature on the first of parallel calls only', async () => {
    const { body, thought } = await secondRequest(google, google.sse(REPLY));
    const { parts } = body.contents[1];

    expect(thought).toBe(thinking);
    expect(parts).toMatchObject([
      { text: thinking, thought: true },
      { text: 'Saving.' },
      ...REPLY.calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
    ]);
    expect(parts.map((part) => part.thoughtSignature)).toEqual([undefined, undefined, signature, undefined]);
  });

  it('the signature of a call whose tool threw', async () => {
    const { body } = await secondRequest(google, google.sse({ signature, calls: [save('locked'), save('a.ts')] }));
    expect(body.contents[1].parts.map((part) => part.thoughtSignature)).toEqual([signature, undefined]);
    expect(JSON.stringify(body.contents[2].parts[0])).toContain('That file is locked');
  });

  it('the signature of a text, from a history that was kept as JSON', async () => {
    const requests = serve(google.sse({ text: 'Hello there, baker.', signature }), google.sse({ text: 'Done.' }));
    const model = fromAiSdk(google.model());
    const { history } = await runLoop(model);
    await runLoop(model, { history: JSON.parse(JSON.stringify(history)) });
    expect(requests[1].body.contents[1].parts).toEqual([{ text: 'Hello there, baker.', thoughtSignature: signature }]);
  });
});

it('an OpenAI-compatible server is sent its reasoning, and results that name their calls', async () => {
  const { body, thought } = await secondRequest(compatible, compatible.sse(REPLY));
  const [, , assistant, ...results] = body.messages;

  expect(thought).toBe(thinking);
  expect(assistant).toMatchObject({ content: 'Saving.', reasoning_content: thinking });
  expect(results).toMatchObject([
    { tool_call_id: assistant.tool_calls[0].id, content: 'Saved a.ts' },
    { tool_call_id: assistant.tool_calls[1].id },
  ]);
});
