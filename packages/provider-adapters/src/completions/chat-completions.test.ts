import { HttpResponse } from 'msw';
import { describe, expect, it, vi } from 'vitest';
import { call, joined, ofType, PROMPT, REQUEST, runLoop, SYSTEM, save, step, user } from '../../test/calls.js';
import { chatEvents, chatSse } from '../../test/chat-wire.js';
import { CONNECTION, eventStream, mockApi, openStream } from '../../test/mock-api.js';
import { tuned } from '../../test/providers.js';
import { chatCompletions } from '../index.js';

const serve = mockApi();
const DONE = tuned.sse({ text: 'Done.' });
const sseOf = (...deltas) =>
  chatSse([...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason: 'stop' }] }]);

describe('the deltas of one read', () => {
  const argumentsOf = (index, json, name?) => ({ tool_calls: [{ index, function: { name, arguments: json } }] });

  it('are joined with their neighbours of the same text or call, and no others', async () => {
    serve(
      sseOf(
        ...[{ reasoning_content: 'H' }, { reasoning_content: 'm' }, { content: 'O' }, { content: 'K' }],
        ...[argumentsOf(0, '{"a"', 'save'), argumentsOf(0, ':'), argumentsOf(1, '{', 'save')],
        ...[argumentsOf(0, '1}'), argumentsOf(1, '}')],
      ),
    );
    const { parts } = await call(tuned.connect());
    expect(parts.map(({ delta }) => delta).filter(Boolean)).toEqual(['Hm', 'OK', '{"a":', '{', '1}', '}']);
  });

  it('are passed on though a later one is an error', async () => {
    serve(chatSse([{ choices: [{ delta: { content: 'So far' } }] }, { error: { code: 502, message: 'Gone' } }]));
    const { parts, error } = await call(tuned.connect());
    expect(ofType(parts, 'text')).toEqual([{ type: 'text', delta: 'So far' }]);
    expect(error).toMatchObject({ code: 'model_unavailable' });
  });
});

describe('tool calls', () => {
  const [A, B] = [save('a.ts'), save('b.ts', 'x {"y": 1}')].map(({ input }) => JSON.stringify(input));
  const piece = (fields, name?, json?) => ({ ...fields, function: { name, arguments: json } });
  const inTwo = (json: string, first, second = first) => [
    piece(first, 'save', json.slice(0, 30)),
    piece(second, undefined, json.slice(30)),
  ];

  it.each([
    ['no ids', [...inTwo(A, { index: 0 }), ...inTwo(B, { index: 1 })]],
    ['numbers for ids', [...inTwo(A, { id: 0 }), ...inTwo(B, { id: 1 })]],
    ['one id for both', [...inTwo(A, { index: 0, id: 'x' }), ...inTwo(B, { index: 1, id: 'x' })]],
    ['one index for both', [...inTwo(A, { index: 0, id: 'a' }, { index: 0 }), ...inTwo(B, { index: 0, id: 'b' })]],
    ['neither an id nor an index', [...inTwo(A, {}), ...inTwo(B, {})]],
    ['an index that starts at 1', [...inTwo(A, { index: 1 }), ...inTwo(B, { index: 2 })]],
    [
      'a new id for each piece',
      [...inTwo(A, { index: 0, id: 'a' }, { index: 0, id: 'b' }), piece({ index: 1 }, 'save', B)],
    ],
    [
      'an empty id and name after the first piece',
      [
        piece({ index: 0 }, 'save', A.slice(0, 9)),
        piece({ index: 0, id: '' }, '', A.slice(9)),
        piece({ index: 1 }, 'save', B),
      ],
    ],
    [
      'a late name',
      [
        piece({ index: 0 }, null, A.slice(0, 30)),
        piece({ index: 0 }, 'save', A.slice(30)),
        piece({ index: 1 }, 'save', B),
      ],
    ],
    [
      'the name in each piece',
      [A, B].flatMap((json, index) => [...json.match(/.{1,5}/g), ''].map((text) => piece({ index }, 'save', text))),
    ],
    ['objects for inputs', [A, B].map((json) => piece({ index: 0 }, 'save', JSON.parse(json)))],
    ['pieces that alternate', [0, 1].flatMap((at) => [inTwo(A, { id: 'a' })[at], inTwo(B, { id: 'b' })[at]])],
    [
      'each named once, before its input',
      [A, B].flatMap((json) => [piece({}, 'save', ''), piece({}, undefined, json)]),
    ],
    ['inputs on several lines', [A, B].map((json) => piece({ index: 0, id: '' }, 'save', `{\n ${json.slice(1)}`))],
    [
      'a new id and the name in each piece',
      [A, B].flatMap((json, index) =>
        json.match(/.{1,7}/g).map((text, at) => piece({ index, id: `c${at}` }, 'save', text)),
      ),
    ],
    ['an id at first and an index later', [A, B].flatMap((json, index) => inTwo(json, { id: `c${index}` }, { index }))],
    [
      'a new id before its name',
      [piece({ id: 'a' }, 'save', A), piece({ id: 'b' }, null, '{'), piece({ id: 'b' }, 'save', B.slice(1))],
    ],
    [
      'an empty object before the input',
      [A, B].flatMap((json, index) => [piece({ index }, 'save', {}), piece({ index }, null, json)]),
    ],
    [
      'the whole input again at the end',
      [A, B].flatMap((json, index) => [...inTwo(json, { index }), piece({ index }, 'save', json)]),
    ],
    [
      'an empty object before the input, under one id',
      [A, B].flatMap((json, index) => [{}, json].map((input) => piece({ id: `c${index}` }, 'save', input))),
    ],
    ['a stray empty one', [piece({ index: 0 }, 'save', A), piece({ index: 1 }, 'save', B), { index: 2 }]],
  ])('with %s are streamed, and run once each', async (_what, pieces) => {
    serve(sseOf(...pieces.map((each) => ({ tool_calls: [each] }))), DONE);
    const { status, saved, events } = await runLoop(tuned.connect());
    expect([status, saved]).toEqual(['completed', [JSON.parse(A), JSON.parse(B)]]);
    const streamed = ({ callId }) =>
      joined(
        events.filter((event) => event.callId === callId),
        'file_streaming_chunk',
      );
    expect(ofType(events, 'tool_call').map(streamed)).toEqual(saved.map(({ content }) => content));
  });

  it.each([
    ['first', ['logs', ''], ['save', A]],
    ['second', ['save', A], ['logs', '{}']],
  ])('that share an index stay apart when the %s has no input', async (_which, ...calls) => {
    serve(sseOf(...calls.map((each) => ({ tool_calls: [piece({ index: 0, id: '' }, ...each)] }))));
    const { parts } = await call(tuned.connect());
    expect(ofType(parts, 'tool_call').map(({ name, input }) => [name, input])).toEqual(calls);
  });

  it('that never get a name are refused to the model', async () => {
    serve(sseOf({ tool_calls: [piece({ index: 0 }, undefined, A)] }), DONE);
    const { status, events } = await runLoop(tuned.connect());
    expect([status, ofType(events, 'tool_result')[0].output]).toEqual([
      'completed',
      expect.stringContaining('Use one of: save'),
    ]);
  });
});

describe('what a server signs', () => {
  const calling = (more = {}) => ({ tool_calls: [{ index: 0, function: { name: 'save', arguments: '{}' }, ...more }] });
  async function sentBack(...deltas) {
    const requests = serve(sseOf(...deltas), DONE);
    const { events } = await runLoop(tuned.connect());
    return { ...requests[1].body.messages[2], shown: joined(events, 'thinking') };
  }

  it.each(['reasoning', 'reasoning_content'])('goes back as %s if it came so', async (field) => {
    const { role, content, tool_calls, ...rest } = await sentBack(
      { [field]: 'Let me ' },
      { [field]: 'see.' },
      calling(),
    );
    expect(rest).toEqual({ [field]: 'Let me see.', shown: 'Let me see.' });
  });

  it("goes back whole as OpenRouter's details", async () => {
    const text = (words: string, more = {}) => ({ type: 'reasoning.text', text: words, format: 'claude', ...more });
    const sealed = { type: 'reasoning.encrypted', data: 'sealed' };
    const said = (words: string, more?) => ({ reasoning: words, reasoning_details: [text(words, more)] });
    const late = { reasoning_details: [sealed] };
    expect(
      await sentBack(said('Let me '), said('see.'), said('', { signature: 'one' }), said(' So.'), calling(), late),
    ).toMatchObject({
      shown: 'Let me see. So.',
      reasoning_details: [text('Let me see.', { signature: 'one' }), text(' So.'), sealed],
    });
  });

  it.each([{}, { content: 'Saving.' }])('goes back when it comes only after %j and the call', async (first) => {
    const details = [{ type: 'reasoning.encrypted', data: 'sealed' }];
    expect((await sentBack(first, calling(), { reasoning_details: details })).reasoning_details).toEqual(details);
  });

  it("goes back on Gemini's call", async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    expect((await sentBack(calling({ extra_content }))).tool_calls).toMatchObject([{ extra_content }]);
  });
});

describe('the request', () => {
  it('holds the conversation, with images as data URLs', async () => {
    const requests = serve(DONE);
    const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' };
    const messages = [
      user(PROMPT),
      ...step('m', 'call00001'),
      { role: 'user', content: [image, ...user('So').content] },
    ];
    await call(tuned.connect({ maxOutputTokens: 900 }), { request: { ...REQUEST, messages, outputRoom: 500.5 } });
    const calls = [
      { id: 'call00001', type: 'function', function: { name: 'save', arguments: JSON.stringify(save('a.ts').input) } },
    ];
    expect(requests[0].body).toEqual({
      model: 'gpt-5.4-mini',
      messages: [
        { role: 'system', content: SYSTEM },
        { role: 'user', content: PROMPT },
        { role: 'assistant', content: '', tool_calls: calls },
        { role: 'tool', tool_call_id: 'call00001', content: 'Saved a.ts' },
        {
          role: 'user',
          content: [
            { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
            { type: 'text', text: 'So' },
          ],
        },
      ],
      max_tokens: 500,
      stream: true,
      stream_options: { include_usage: true },
    });
  });

  it("takes the host's fields and headers, and needs no key", async () => {
    const requests = serve(DONE);
    const body = { temperature: 0.2, stream_options: undefined };
    await call(tuned.connect({ apiKey: undefined, headers: { 'X-Team': 'bakery' }, body }));
    expect(Object.keys(requests[0].body).sort()).toEqual(['messages', 'model', 'stream', 'temperature']);
    expect(['x-team', 'authorization'].map((name) => requests[0].headers.get(name))).toEqual(['bakery', null]);
  });

  it.each([
    ['https://models.test', 'https://models.test/chat/completions'],
    ['https://models.test/v1/', 'https://models.test/v1/chat/completions'],
    ['https://models.test/v1/chat/completions', 'https://models.test/v1/chat/completions'],
    ['https://models.test/v1?api-version=7', 'https://models.test/v1/chat/completions?api-version=7'],
  ])('for %s goes to %s', async (baseURL, expected) => {
    const fetch = vi.fn(async (_url) => eventStream(DONE));
    await call(tuned.connect({ baseURL, fetch }));
    expect(String(fetch.mock.calls[0][0])).toBe(expected);
  });
});

it('reads a stream with a BOM and CRLF, that comes a byte at a time', async () => {
  const bytes = Buffer.from(`\uFEFF${tuned.sse({ text: 'Crème 🍮' }).replaceAll('\n', '\r\n')}`);
  serve(eventStream(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)))));
  const { parts, finish } = await call(tuned.connect());
  expect([joined(parts, 'text'), finish.reason]).toEqual(['Crème 🍮', 'stop']);
});

it("takes OpenRouter's charge for the cost, unless a price is stated", async () => {
  const events = chatEvents({ text: 'Hello.' });
  events.at(-1).usage.cost = 0.5;
  serve(chatSse(events), chatSse(events));
  const costOf = async (options?) => (await call(tuned.connect(options))).finish.usage.costUsd;
  expect([await costOf(), await costOf({ price: { input: 0, output: 1e6 } })]).toEqual([0.5, 20]);
});

it.each([
  ['adds what the vendor charged', { is_byok: true, cost_details: { upstream_inference_cost: 2 } }, 2.5],
  ['is the list price if that is not told', { is_byok: true, cost_details: null }, undefined],
  ['is not doubled for any other', { is_byok: false, cost_details: { upstream_inference_cost: 0.5 } }, 0.5],
])("the cost of a reply on the host's own vendor key, through OpenRouter, %s", async (_what, fields, expected) => {
  const events = chatEvents({ text: 'Hello.' });
  Object.assign(events.at(-1).usage, { cost: 0.5, ...fields });
  serve(chatSse(events));
  const model = tuned.connect();
  const { usage } = (await call(model)).finish;
  expect(usage.costUsd).toBe(expected ?? model.costOf(usage));
});

it.each([
  ['a wrong path', 'Unexpected endpoint or method.', { code: 'model_error', retryable: false }],
  ['an outage', { code: 502, message: 'Unexpected outage' }, { code: 'model_unavailable', retryable: true }],
])('reads the error for %s that comes with 200, in place of a stream', async (_what, error, expected) => {
  serve(HttpResponse.json({ error }));
  expect((await call(tuned.connect())).error).toMatchObject({
    ...expected,
    message: expect.stringContaining('Unexpected'),
  });
});

it('reads a stream that is labelled as JSON', async () => {
  serve(new HttpResponse(DONE, { headers: { 'content-type': 'application/json' } }));
  expect(joined((await call(tuned.connect())).parts, 'text')).toBe('Done.');
});

it("reads the details of Gemini's error, which comes in a list", async () => {
  const error = { code: 429, message: 'Slow down', details: [{ retryDelay: '7s' }] };
  serve(HttpResponse.json([{ error }], { status: 429 }));
  expect((await call(tuned.connect())).error).toMatchObject({
    retryAfterMs: 7000,
    message: expect.stringContaining('Slow down'),
  });
});

it('goes by the status of a refusal whose body breaks off', async () => {
  const body = new ReadableStream({ pull: (stream) => stream.error(new TypeError('terminated')) });
  const fetch = async () => new Response(body, { status: 503 });
  expect((await call(tuned.connect({ fetch }))).error).toMatchObject({ code: 'model_unavailable', retryable: true });
});

it.each([
  [
    'the vendor behind OpenRouter',
    { error: { message: 'Provider returned error', metadata: { raw: 'No such tier' } } },
    'Provider returned error: No such tier',
  ],
  ['Ollama', { error: 'model "x" not found' }, 'model "x" not found'],
  ['vLLM', { object: 'error', message: 'The model x does not exist.', code: 404 }, 'The model x does not exist'],
  ['FastAPI', { detail: 'Not Found here' }, 'Not Found here'],
  ['a server that echoes an odd key', { error: { message: 'No model for open-sesame' } }, 'No model for [redacted]'],
])('quotes the error of %s', async (_who, body, words) => {
  serve(HttpResponse.json(body, { status: 404 }));
  expect((await call(tuned.connect({ apiKey: 'open-sesame' }))).error.message).toContain(words);
});

it.each([
  ['baseURL', undefined],
  ['baseURL', 'localhost:11434/v1'],
  ['baseURL', 'https://team:sesame@models.test/v1'],
  ['model', undefined],
  ['model', ' '],
  ['apiKey', 7],
  ['headers', { 'x-team': 7 }],
  ['body', '{}'],
  ['contextWindow', 0],
])('refuses %s: %j by name', (name, value) => {
  expect(() => chatCompletions({ ...CONNECTION, model: 'm', [name]: value })).toThrow(
    new RegExp(`^Invalid input to chatCompletions. ${name}: must be(?!.*sesame)`),
  );
});

it('ends at [DONE], and then closes a response that the server holds open', async () => {
  const requests = serve(openStream(DONE).response);
  expect((await call(tuned.connect())).finish).toMatchObject({ reason: 'stop' });
  await expect.poll(() => requests[0].signal.aborted).toBe(true);
});

it("takes OpenAI's refusal for one", async () => {
  serve(sseOf({ refusal: 'I cannot help.' }));
  expect((await call(tuned.connect())).finish.reason).toBe('content_filter');
});

it.each([
  ['plain text', () => HttpResponse.text('tools need the --jinja flag', { status: 400 }), /--jinja flag/],
  ["FastAPI's list", () => HttpResponse.json({ detail: [{ msg: 'Extra inputs' }] }, { status: 422 }), /Extra inputs/],
  ["an older vLLM's event", () => eventStream(chatSse([{ object: 'error', message: 'No GPU', code: 400 }])), /No GPU/],
  [
    'a body with no end',
    () => new HttpResponse(openStream('Full. '.repeat(5_000)).response.body, { status: 400 }),
    /Full/,
  ],
  [
    'one event past the limit',
    () => openStream(`data: ${'x'.repeat(20_000_001)}`).response,
    /past 20000000 characters/,
  ],
])('names the cause of a failure that comes as %s', async (_what, answer, words) => {
  serve(answer);
  const { error } = await call(tuned.connect());
  expect([error.code, error.message]).toEqual(['model_error', expect.stringMatching(words)]);
});
