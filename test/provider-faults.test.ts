import { AgentLoop, defineTool, ToolRegistry } from '@buildloop/core';
import { fromAiSdk } from '@buildloop/provider-adapters';
import { HttpResponse } from 'msw';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { chatEvents, chatSse } from '../packages/provider-adapters/test/chat-wire.js';
import { mockApi, openStream } from '../packages/provider-adapters/test/mock-api.js';
import { compatible } from '../packages/provider-adapters/test/providers.js';

// Faults that agent loops commonly get wrong, from a Chat Completions wire through the real provider package.

const serve = mockApi();
const CONTENT = '<div className="card">{items.map((item) => item.name)}</div>';
const write = (path: string, name = 'write_file') => ({ name, input: { path, content: CONTENT } });
const [A, B] = [write('a.txt'), write('b.txt')];
const CUT = { ...A, input: JSON.stringify(A.input).slice(0, 60) };

const calls = (list, finish?: string) => chatSse(chatEvents({ calls: list }, finish));
const DONE = compatible.sse({ text: 'Done.' });
const refusal =
  (status: number, error: object, headers = {}) =>
  () =>
    HttpResponse.json({ error }, { status, headers });
const stall = () => openStream(compatible.head({ text: 'Let me' })).response;
const overflow = refusal(400, {
  message: "This model's maximum context length is 128000 tokens.",
  code: 'context_length_exceeded',
});

function drop() {
  const stream = openStream(compatible.head({ text: 'Let me', calls: [CUT] }));
  setTimeout(stream.reset, 20);
  return stream.response;
}

function setUp({ onWrite, ...settings } = {}) {
  const written: string[] = [];
  const tool = defineTool({
    name: 'write_file',
    description: 'Writes a file.',
    input: z.object({ path: z.string(), content: z.literal(CONTENT) }),
    async execute({ path }) {
      await onWrite?.(path);
      return `Wrote ${written[written.push(path) - 1]}`;
    },
  });
  const models = { default: fromAiSdk(compatible.model()) };
  return { written, loop: new AgentLoop({ models, tools: new ToolRegistry([tool]), ...settings }) };
}

/** The server's own, the engine's in place of a repeated one, or the provider package's in place of none. */
const CALL_ID = /^(?:call_\d|[A-Za-z0-9]{9}|[A-Za-z0-9]{16})$/;

/** Each call has an id of its own, JSON for its input, and its result next. */
function expectValid(requests) {
  for (const { messages } of requests.map(({ body }) => body)) {
    const made = messages.flatMap(({ tool_calls = [] }) => tool_calls);
    expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual([...new Set(made.map(({ id }) => id))]);
    for (const { id, function: call } of made) {
      expect(id).toMatch(CALL_ID);
      expect(JSON.parse(call.arguments)).toBeTypeOf('object');
    }
  }
}

it.each([
  ['calls that end with "stop"', [calls([A], 'stop')], ['a.txt']],
  ['an empty step', [calls([]), calls([A])], ['a.txt']],
  ['input cut off at the output limit', [calls([CUT], 'length'), calls([A])], ['a.txt']],
  ['input cut off, but reported as whole', [calls([CUT]), calls([A])], ['a.txt']],
  [
    'input that is not JSON',
    [calls([{ ...A, input: `{"path":"a.txt","content":"${CONTENT}"}` }]), calls([A])],
    ['a.txt'],
  ],
  ['an unknown tool', [calls([write('a.txt', 'create_file')]), calls([A])], ['a.txt']],
  ['one id for two calls', [calls([A, B]).replace('call_1', 'call_0')], ['a.txt', 'b.txt']],
  ['an id used again in the next turn', [calls([A]), calls([B])], ['a.txt', 'b.txt']],
  ['a call with no id', [calls([A]).replace('"id":"call_0",', '')], ['a.txt']],
  ['a rate limit', [refusal(429, { message: 'Slow down.' }, { 'retry-after': '1' }), calls([A])], ['a.txt']],
  ['a connection dropped in mid-stream', [drop, calls([A])], ['a.txt']],
  ['one overflow', [overflow, calls([A])], ['a.txt']],
])('recovers from %s, on default settings', async (_, answers, files) => {
  const requests = serve(...answers, DONE);
  const { loop, written } = setUp();
  expect((await loop.run({ prompt: 'Build it.' }).result).status).toBe('completed');
  expect([written, requests.length]).toEqual([files, answers.length + 1]);
  expectValid(requests);
});

it('sends a model the ids that it made, and replaces only one that it has used before', async () => {
  const requests = serve(calls([A, B]), calls([A]), DONE);
  await setUp().loop.run({ prompt: 'Build it.' }).result;
  const ids = requests[2].body.messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
  expect(ids).toEqual(['call_0', 'call_1', expect.stringMatching(/^[A-Za-z0-9]{9}$/)]);
});

it.each([
  ['a stream that always stalls', stall, { stallTimeoutMs: 500 }, 'stream_stalled', 3],
  ['a request that always overflows', overflow, {}, 'context_overflow', 2],
  ['one call that always fails', calls([A]), { onWrite: () => Promise.reject(new Error('ENOSPC')) }, 'retry_limit', 4],
])('names %s', async (_, answer, settings, code, attempts) => {
  const requests = serve(...Array(20).fill(answer));
  expect(await setUp(settings).loop.run({ prompt: 'Build it.' }).result).toMatchObject({
    status: 'failed',
    error: { code },
  });
  expect(requests).toHaveLength(attempts);
});

it('keeps a finished write through an abort during another, and the history can be sent again', async () => {
  const requests = serve(calls([B, write('slow.txt')]), DONE);
  const controller = new AbortController();
  const { loop } = setUp({
    onWrite: (path) => path === 'slow.txt' && new Promise(() => setImmediate(() => controller.abort())),
  });
  const { status, history } = await loop.run({ prompt: 'Build it.', signal: controller.signal }).result;
  const next = await loop.run({ prompt: 'Go on.', history }).result;

  expect([status, next.status]).toEqual(['aborted', 'completed']);
  expect(JSON.stringify(requests[1].body.messages)).toMatch(/Wrote b\.txt.*Interrupted/);
  expectValid(requests);
});
