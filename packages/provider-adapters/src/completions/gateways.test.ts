import { HttpResponse } from 'msw';
import { describe, expect, it, vi } from 'vitest';
import { call, PROMPT, REQUEST, runLoop, SYSTEM, save, step, user } from '../../test/calls.js';
import { chatEvents, chatSse } from '../../test/chat-wire.js';
import { CONNECTION, mockApi } from '../../test/mock-api.js';
import { compatible, named, tuned } from '../../test/providers.js';

const serve = mockApi();
const CLAUDE = 'anthropic/claude-sonnet-5.5';
const MARK = { cache_control: { type: 'ephemeral' } };
const DONE = tuned.sse({ text: 'Done.' });
const SAVING = tuned.sse({ calls: [save('a.ts')] });
/** OpenRouter is known by its address. Every request still goes to the stand-in. */
const OPEN_ROUTER = {
  baseURL: 'https://openrouter.ai/api/v1',
  fetch: (_url, init) => fetch(`${CONNECTION.baseURL}/chat/completions`, init),
};

const marksIn = ({ body }) => JSON.stringify(body).split('cache_control').length - 1;
const refused = (message) => HttpResponse.json({ error: { message } }, { status: 400 });
/** A reply with one call, after these deltas. */
const after = (...deltas) =>
  chatSse([...deltas.map((delta) => ({ choices: [{ delta }] })), ...chatEvents({ calls: [save('a.ts')] })]);

describe("Claude's cache marks", () => {
  it.each([
    ['OpenRouter', OPEN_ROUTER, { content: [{ type: 'text', text: 'Saved a.ts', ...MARK }] }],
    ['LiteLLM', {}, { content: 'Saved a.ts', ...MARK }],
  ])('are where %s looks for them', async (_name, options, result) => {
    const requests = serve(SAVING, DONE);
    await runLoop(tuned.connect(options, CLAUDE));
    const [system, prompt, , last] = requests[1].body.messages;
    expect([system.content, prompt.content]).toEqual([SYSTEM, PROMPT].map((text) => [{ type: 'text', text, ...MARK }]));
    expect(last).toEqual({ role: 'tool', tool_call_id: 'call_0', ...result });
  });

  describe.each(named([tuned, compatible]))('by %s', (_name, provider) => {
    it.each([
      [CLAUDE, {}, undefined, 3],
      [CLAUDE, { cache: false }, undefined, 0],
      [CLAUDE, {}, 'compaction', 0],
      ['gpt-5.4-mini', {}, undefined, 0],
    ])('for %s with %j and the purpose %s are %i', async (id, options, purpose, count) => {
      const requests = serve(DONE);
      const messages = [user('Begin.'), ...step(id, 'a'), ...step(id, 'b')];
      await call(provider.connect(options, id), { request: { ...REQUEST, messages, purpose } });
      expect(marksIn(requests[0])).toBe(count);
    });

    it('are dropped for good, with a warning, once the server names them', async () => {
      const requests = serve(refused('tool_result.cache_control: Extra inputs are not permitted'), SAVING, DONE);
      const onWarning = vi.fn();
      expect((await runLoop(provider.connect({ onWarning }, CLAUDE))).status).toBe('completed');
      expect(requests.map(marksIn)).toEqual([2, 0, 0]);
      expect(onWarning.mock.calls).toEqual([[expect.stringContaining('rejects cache_control')]]);
    });

    it('are tried again after one refusal in other words, but not after two', async () => {
      const requests = serve(refused('Not a string'), SAVING, refused('Not a string'), SAVING, DONE);
      expect((await runLoop(provider.connect({ onWarning() {} }, CLAUDE))).status).toBe('completed');
      expect(requests.map(marksIn)).toEqual([2, 0, 3, 0, 0]);
    });

    it('stay when the request is refused without them too', async () => {
      const requests = serve(refused('Bad temperature'), refused('Bad temperature'), DONE);
      const model = provider.connect({}, CLAUDE);
      expect((await call(model)).error.message).toContain('Bad temperature');
      await call(model);
      expect(requests.map(marksIn)).toEqual([2, 0, 2]);
    });
  });
});

describe('LiteLLM', () => {
  const piece = (thinking, signature) => ({
    reasoning_content: signature ? '' : thinking,
    thinking_blocks: [{ type: 'thinking', thinking, signature }],
  });
  const signed = { type: 'thinking', thinking: 'First, save.', signature: 'signed' };
  const redacted = { type: 'redacted_thinking', data: 'opaque' };

  it.each([
    ['signed by an empty piece', [piece('First, '), piece('save.'), piece('', 'signed')], [signed]],
    [
      'signed by a piece that repeats it',
      [piece('First, '), piece('save.'), piece('First, save.', 'signed')],
      [signed],
    ],
    [
      'in several blocks',
      [piece('First, save.', 'signed'), { thinking_blocks: [redacted] }, piece('', 'more')],
      [signed, redacted, { ...signed, thinking: '', signature: 'more' }],
    ],
    ['only if it is signed', [piece('First, save.')], undefined],
  ])("gets Claude's thinking back, %s", async (_how, deltas, blocks) => {
    const requests = serve(after(...deltas), DONE);
    await runLoop(tuned.connect({}, CLAUDE));
    const { thinking_blocks, reasoning } = requests[1].body.messages[2];
    expect([thinking_blocks, reasoning]).toEqual([blocks, undefined]);
  });

  it('has its cache writes counted and priced', async () => {
    const details = { cached_tokens: 0, cache_creation_token_details: { ephemeral_1h_input_tokens: 300 } };
    const usage = {
      prompt_tokens: 1_000,
      completion_tokens: 0,
      cache_creation_input_tokens: 800,
      prompt_tokens_details: details,
    };
    serve(chatSse(chatEvents({ text: 'Hello.' }).with(-1, { choices: [], usage })));
    const { finish } = await call(tuned.connect({}, 'claude-haiku-4-5'));
    expect(finish.usage).toMatchObject({
      cacheWriteTokens: 800,
      costUsd: expect.closeTo((200 + 500 * 1.25 + 300 * 2) / 1e6, 10),
    });
  });
});

it("through OpenRouter, each of Gemini's replies has a signature under the id of its call", async () => {
  const detail = { type: 'reasoning.encrypted', id: 'call_0', data: 'real' };
  const requests = serve(after({ reasoning_details: [detail] }), DONE);
  const history = [user('Begin.'), ...step('another', 'call00001')];
  await runLoop(tuned.connect(OPEN_ROUTER, 'google/gemini-3-flash-preview'), { history });

  const replies = requests[1].body.messages.filter(({ role }) => role === 'assistant');
  expect(replies).toMatchObject([
    {
      tool_calls: [{ id: 'call00001' }],
      reasoning_details: [{ id: 'call00001', data: 'skip_thought_signature_validator' }],
    },
    { tool_calls: [{ id: 'call_0' }], reasoning_details: [detail] },
  ]);
});
