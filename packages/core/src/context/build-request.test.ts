import { describe, expect, it } from 'vitest';
import { DONE, lookup, play, said, seen, step, user } from '../../test/loops.js';
import { lastWords, never, scriptedBuilder, until } from '../../test/runs.js';
import { gate } from '../../test/tool-harness.js';
import { ContextManager } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

// The scripted model refuses whatever a real provider would, so a run that completes had only valid requests.

const thoughts = ({ messages }) => messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking');
const [call, result] = step('a', 'found');

async function sent(history) {
  const model = scriptedModel([{ calls: [lookup('b')] }, DONE]);
  await play({ models: { default: model }, history });
  model.assertDone();
  const [first, second] = model.requests.map(({ messages }) => messages);
  expect(second.slice(0, first.length)).toEqual(first);
  return first;
}

describe('calls and results', () => {
  const bash = { name: 'bash', input: { command: 'sleep 30' } };

  it('a call that an abort cut short has its result straight after it, and is not run again', async () => {
    const started = gate();
    let runs = 0;
    const sandbox = memorySandbox({
      onCommand: (_, { kind }) => (kind === 'command' && ++runs ? (started.open() ?? never()) : undefined),
    });
    const { builder, model } = scriptedBuilder([{ calls: [bash] }, DONE], { sandbox });
    const run = await builder.send({ projectId: 'a', prompt: 'Go' });
    await started.opened;
    await expect(builder.send({ projectId: 'a', prompt: 'Make it green' })).rejects.toMatchObject({ code: 'busy' });
    run.abort();
    await run.result;
    await (await builder.send({ projectId: 'a', prompt: 'Go on' })).result;

    model.assertDone();
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user']);
    expect([runs, seen(model.requests[1].messages).includes('Make it green')]).toEqual([1, false]);
  });

  it('a call that was only half streamed is in no later request', async () => {
    const { builder, model } = scriptedBuilder([{ calls: [{ ...bash, pauseMs: 60_000 }] }, DONE]);
    const run = await builder.send({ projectId: 'a', prompt: 'Go' });
    await until(run, 'tool_call_start');
    run.abort();
    await run.result;
    await (await builder.send({ projectId: 'a', prompt: 'Go on' })).result;
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'user']);
  });

  it('a stored call with no result is reported as interrupted', async () => {
    expect(seen(await sent([user('Go'), call]))).toContain('Interrupted');
  });

  it('a result with no call, or away from its call, is dropped', async () => {
    expect(seen(await sent([user('Go'), result, call, user('Wait'), result]))).not.toContain('found');
  });

  it.each(['{"id": src/a.ts}', 'null', '[]', ''])(
    'the input %j is stored and sent back as an object',
    async (input) => {
      const model = scriptedModel([{ calls: [{ name: 'lookup', input }] }, DONE]);
      const { history } = await play({ models: { default: model } });
      expect((await sent(JSON.parse(JSON.stringify(history))))[1].content[0].input).toEqual({});
      expect(lastWords(model.requests[1])).toMatch(/Not run|Invalid input/);
    },
  );

  it('foreign and repeated ids are mapped, the same way each time, and each result stays with its call', async () => {
    const callId = `functions.lookup:${'0'.repeat(43)}`;
    const foreign = (messages) =>
      messages.map((message) => ({ ...message, content: message.content.map((part) => ({ ...part, callId })) }));
    const messages = await sent([
      user('Go'),
      ...foreign(step('a', 'one', 'two')),
      ...foreign(step('b', 'three')),
      call,
      result,
      call,
      result,
    ]);
    expect(seen(messages.filter(({ role }) => role === 'tool'))).toBe('one\ntwo\nthree\nfound\nfound');
  });

  it.each(['multi_tool_use.parallel', '', 'x'.repeat(99)])(
    'the invented name %.23j does not spoil the history',
    async (name) => {
      const model = scriptedModel([{ calls: [{ name }] }, DONE]);
      await play({ models: { default: model } });
      model.assertDone();
    },
  );
});

describe('text', () => {
  it('blank blocks and blank messages are dropped, and an empty output has a stand-in', async () => {
    const model = scriptedModel([{ text: '\n\n', calls: [lookup('a')] }, DONE]);
    await play({ models: { default: model }, execute: () => '', history: [user(' '), user('Hi'), said('')] });
    model.assertDone();
    expect(seen(model.requests[1].messages)).toBe('Hi\nGo\n{"id":"a"}\n(no output)');
  });

  it('half an emoji goes out nowhere, whoever wrote it', async () => {
    const half = '😀'.slice(0, 1);
    const stored = { ...call, content: [{ ...call.content[0], input: { [half]: [half] } }] };
    const model = scriptedModel([{ thinking: half, text: half, calls: [lookup(half)] }, DONE]);
    const history = [user(half), stored, { ...result, content: [{ ...result.content[0], output: half }] }];
    await play({
      models: { default: model },
      system: half,
      prompt: half,
      history,
      execute: () => `a${'😀'.repeat(20_000)}`,
    });
    model.assertDone();
  });
});

describe('signed reasoning', () => {
  const thinking = (id, usage) => ({ thinking: `Plan ${id}.`, calls: [lookup(id)], usage });

  it('goes back unchanged to the model that made it, across runs too', async () => {
    const model = scriptedModel([thinking('a'), thinking('b'), DONE, DONE]);
    const { history } = await play({ models: { default: model } });
    await play({ models: { default: model }, history: JSON.parse(JSON.stringify(history)) });
    model.assertDone();
    expect(thoughts(model.requests[3])).toEqual(thoughts({ messages: history }));
    expect(thoughts(model.requests[3])).toHaveLength(2);
  });

  it('never goes to another model, and is there again for its own', async () => {
    const a = scriptedModel([thinking('a', { inputTokens: 8_000 }), DONE], { id: 'a', contextWindow: 10_000 });
    const b = scriptedModel([thinking('b', { inputTokens: 8_100 }), { fault: 'overloaded' }], { id: 'b' });
    await play({ models: { default: a, available: [b] } });
    for (const model of [a, b]) model.assertDone();
    expect([...b.requests, a.requests[1]].map((request) => thoughts(request).map(({ text }) => text))).toEqual([
      [],
      ['Plan b.'],
      ['Plan a.'],
    ]);
  });

  it.each([
    ['system prompt', () => ({ system: 'Other' })],
    ['tools', (history) => ({ history, tools: [{ spec: { name: 'new', description: '', inputSchema: {} } }] })],
    ['first message', (history) => ({ history: history.with(0, user('Edited')) })],
  ])('is dropped once the %s changed, and what is signed afterwards is kept', async (_, change) => {
    const model = scriptedModel([thinking('a'), DONE, thinking('b'), DONE]);
    const { history } = await play({ models: { default: model } });
    await play({ models: { default: model }, history, ...change(history) });
    model.assertDone();
    expect(thoughts(model.requests[3]).map(({ text }) => text)).toEqual(['Plan b.']);
  });

  it('is dropped from the step that a compaction keeps', async () => {
    const model = scriptedModel([thinking('a'), thinking('b', { inputTokens: 190_000 }), thinking('c'), DONE]);
    await play({
      models: { default: model },
      context: new ContextManager({ summarizer: { summarize: () => 'So far.' } }),
    });
    model.assertDone();
    expect(model.requests.map((request) => thoughts(request).length)).toEqual([0, 1, 0, 1]);
  });

  it('is not sent with nothing after it, while unsigned reasoning needs only its own model', async () => {
    const model = scriptedModel([DONE], { strict: false });
    const thought = (text) => ({ type: 'thinking', text });
    const history = [
      user('Go'),
      { ...said(''), content: [thought('Alone.')] },
      { ...said(''), content: [thought('Followed.'), ...said('Hi').content, thought('Trailing.')] },
    ];
    await play({ models: { default: model }, history });
    expect(thoughts(model.requests[0])).toEqual([thought('Followed.')]);
  });

  it('is left out for good, with one retry, when the provider refuses the history anyway', async () => {
    const model = scriptedModel([
      thinking('a'),
      { fault: 'invalid_history' },
      { calls: [lookup('b')] },
      { fault: 'invalid_history' },
    ]);
    const { error } = await play({ models: { default: model } });
    model.assertDone();
    expect(model.requests.map((request) => thoughts(request).length)).toEqual([0, 1, 0, 0]);
    expect(error.code).toBe('invalid_history');
  });
});
