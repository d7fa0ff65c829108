import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { call, PROMPT, REQUEST, runLoop, save, step, user } from '../test/calls.js';
import { eventStream, mockApi } from '../test/mock-api.js';
import { anthropic, compatible, deepseek, google, groq, named, responses, tuned } from '../test/providers.js';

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

const reply = (model, text) => ({ role: 'assistant', model, content: [{ type: 'text', text }] });

it.each(named([compatible, tuned]))(
  'DeepSeek by %s gets reasoning_content with plain replies too',
  async (_name, provider) => {
    const requests = serve(provider.sse({ text: 'Done.' }));
    await runLoop(provider.connect({ contextWindow: 64_000 }, 'deepseek-v4-pro'), {
      history: [user('Hi.'), reply('another', 'Hello.')],
    });
    expect(requests[0].body.messages[2]).toMatchObject({ content: 'Hello.', reasoning_content: ' ' });
  },
);

describe.each(named([compatible, tuned]))('over Chat Completions, by %s,', (_name, provider) => {
  const connect = (id, options) => provider.connect({ contextWindow: 64_000, ...options }, id);
  const calling = (...ids) =>
    provider.sse({ calls: ids.map((_, n) => save(`${n}.ts`)) }).replace(/call_(\d)/g, (_, n) => ids[n]);
  const DONE = provider.sse({ text: 'Done.' });

  /** The ids of a request's calls, which its results must have too. */
  function idsIn({ body }) {
    const ids = callMessages({ body }).flatMap(({ tool_calls }) => tool_calls.map(({ id }) => id));
    expect(body.messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(ids);
    return ids;
  }
  const ENGINE_ID = expect.stringMatching(/^[A-Za-z0-9]{9}$/);

  it("a model gets back its own call ids, even when the history has changed, and another gets the engine's", async () => {
    const own = ['functions.save:0', 'functions.save:1'];
    const requests = serve(calling(...own), DONE, DONE, DONE);
    const { history } = await runLoop(connect('kimi-k2.6'));
    await runLoop(connect('kimi-k2.6'), { history: JSON.parse(JSON.stringify(history.with(0, user('Summary.')))) });
    await runLoop(connect('house'), { history });
    expect(requests.slice(1).map(idsIn)).toEqual([own, own, [ENGINE_ID, ENGINE_ID]]);
  });

  it('an id that comes again is replaced', async () => {
    const requests = serve(calling('same'), calling('same'), DONE);
    await runLoop(connect('house'));
    expect(idsIn(requests[2])).toEqual(['same', ENGINE_ID]);
  });

  it("Mistral's models get only the ids that their template takes", async () => {
    const requests = serve(calling('a-local-servers-long-id', 'Ab3Ab3Ab3'), DONE);
    await runLoop(connect('Devstral-Small'));
    expect(idsIn(requests[1])).toEqual([ENGINE_ID, 'Ab3Ab3Ab3']);
  });

  it("a server that refuses its own ids gets the engine's", async () => {
    const refused = HttpResponse.json(
      { error: { message: 'tool_use_id: does not match the pattern' } },
      { status: 400 },
    );
    const requests = serve(calling('functions.save:0'), refused, DONE);
    expect((await runLoop(connect('auto'))).status).toBe('completed');
    expect(idsIn(requests[2])).toEqual([ENGINE_ID]);
  });

  it('two user messages in a row become one', async () => {
    const requests = serve(DONE);
    await runLoop(connect('house'), { history: [user('Summary.')] });
    const [, { content }, ...others] = requests[0].body.messages;
    const text = typeof content === 'string' ? content : content.map((part) => part.text).join('');
    expect([text, others]).toEqual([`Summary.\n\n${PROMPT}`, []]);
  });

  it.each(['ministral-3:8b', 'google/gemma-3-27b-it'])('%s never gets a user message after results', async (id) => {
    const requests = serve(DONE);
    await runLoop(connect(id), { history: [user('Begin.'), ...step(id, 'call00001')] });
    expect(requests[0].body.messages.map(({ role }) => role).slice(3)).toEqual(['tool', 'assistant', 'user']);
  });

  it('Gemini gets its own signature back, and a placeholder for a call that it did not sign', async () => {
    const extra = '"extra_content":{"google":{"thought_signature":"real"}},';
    const requests = serve(calling('own').replace('"id":"own",', `"id":"own",${extra}`), DONE);
    await runLoop(connect('gemini-3-flash-preview'), { history: [user('Begin.'), ...step('another', 'call00001')] });
    const signatures = callMessages(requests[1]).map(
      ({ tool_calls }) => tool_calls[0].extra_content.google.thought_signature,
    );
    expect(signatures).toEqual(['skip_thought_signature_validator', 'real']);
  });
});

describe("a tool's image", () => {
  const image = { type: 'image', mediaType: 'image/png', data: 'cGl4ZWxz' };
  const [
    called,
    {
      content: [result],
    },
  ] = step('another', 'call00001');
  const history = [user('Begin.'), called, { role: 'tool', content: [{ ...result, images: [image] }] }];
  const inlineData = { mimeType: 'image/png', data: image.data };

  async function partsFor(id) {
    const requests = serve(google.sse({ text: 'Done.' }));
    await runLoop(google.connect({}, id), { history });
    return requests[0].body.contents.slice(2).flatMap(({ parts }) => parts);
  }

  it("is inside Gemini 3's function response", async () => {
    const [{ functionResponse }, ...others] = await partsFor('gemini-3-flash-preview');
    expect(functionResponse.parts).toEqual([{ inlineData }]);
    expect(JSON.stringify(functionResponse.response)).toContain('Saved a.ts');
    expect(others).toEqual([{ text: PROMPT }]);
  });

  it('follows it for Gemini 2.5, which takes none there', async () => {
    expect(await partsFor('gemini-2.5-flash')).toContainEqual({ inlineData });
  });

  it('is dropped from there when Gemini refuses it', async () => {
    const error = { code: 400, status: 'INVALID_ARGUMENT', message: 'Unable to process input image.' };
    const requests = serve(HttpResponse.json({ error }, { status: 400 }), google.sse({ text: 'Done.' }));
    expect((await runLoop(google.connect(), { history })).status).toBe('completed');
    expect(requests.map(({ body }) => JSON.stringify(body).includes(image.data))).toEqual([true, false]);
  });
});
