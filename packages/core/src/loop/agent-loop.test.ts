import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { collect, entryTypes, lastWords, never, ofType, until } from '../../test/runs.js';
import { gate } from '../../test/tool-harness.js';
import { AgentLoop, BuildloopError, defineTool, eventSchema, ToolRegistry } from '../index.js';
import { scriptedModel } from '../testing/index.js';

function setUp(steps, { execute = ({ id }) => `found ${id}`, ...settings } = {}) {
  const model = scriptedModel(steps, { chunkSize: 4 });
  const lookup = vi.fn(execute);
  const input = z.object({ id: z.string() });
  const tools = new ToolRegistry([defineTool({ name: 'lookup', description: 'Finds', input, execute: lookup })]);
  return {
    model,
    lookup,
    loop: new AgentLoop({ models: { default: model }, system: 'Be brief.', tools, ...settings }),
  };
}

const call = (id) => ({ name: 'lookup', input: { id } });

describe('rule 1: one loop, one flat history, one streamed call a turn', () => {
  it('makes one model call a turn over one flat history, and (rule 3) streams all of it', async () => {
    const { loop, model } = setUp([
      { thinking: 'Look it up.', text: 'Looking.', calls: [call('a')], usage: { inputTokens: 10, costUsd: 0.25 } },
      { text: 'It is a.', usage: { inputTokens: 20, outputTokens: 3, costUsd: 0.5 } },
    ]);
    const run = loop.run({ prompt: 'Find a' });
    const events = await collect(run);
    const result = await run.result;

    model.assertDone();
    expect(result).toMatchObject({ status: 'completed', usage: { inputTokens: 30, outputTokens: 3, costUsd: 0.75 } });
    expect(result.history.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant']);
    expect(model.requests[1]).toMatchObject({
      system: 'Be brief.',
      messages: result.history.slice(0, 3).map(({ role, content }) => ({ role, content })),
    });
    expect(events.map(({ type }) => type).filter((type, index, all) => type !== all[index - 1])).toEqual([
      ...['run_started', 'user_message', 'status', 'thinking', 'text', 'tool_call_start', 'tool_call'],
      ...['step_finished', 'usage', 'tool_result', 'status', 'text', 'step_finished', 'usage', 'run_finished'],
    ]);
    expect(
      ofType(events, 'text')
        .map(({ delta }) => delta)
        .join(''),
    ).toBe('Looking.It is a.');
    for (const event of events) expect(eventSchema.parse(JSON.parse(JSON.stringify(event)))).toEqual(event);
  });

  it('continues a history that was kept as JSON, and leaves the given array alone', async () => {
    const { loop, model } = setUp([{ calls: [call('a')] }, { text: 'One.' }, { text: 'Two.' }]);
    const history = JSON.parse(JSON.stringify((await loop.run({ prompt: 'First' }).result).history));
    const next = await loop.run({ prompt: 'Second', history }).result;

    expect(history).toHaveLength(4);
    expect(next.history).toHaveLength(6);
    expect(model.requests[2].messages.slice(0, 4)).toEqual(history);
  });

  it('keeps runs of one loop apart', async () => {
    const echo = (request) => ({ text: `Re: ${lastWords(request)}` });
    const { loop } = setUp([echo, echo]);
    const results = await Promise.all(['x', 'y'].map((prompt) => loop.run({ prompt }).result));
    expect(results.map(({ history }) => history.map(({ content }) => content[0].text))).toEqual([
      ['x', 'Re: x'],
      ['y', 'Re: y'],
    ]);
  });

  it.each([
    [undefined, 15],
    [2, 2],
  ])('rule 16: with maxTurns %s stops after %i calls, and still runs the last tools', async (maxTurns, turns) => {
    const { loop, model, lookup } = setUp(Array(turns).fill({ calls: [call('a')] }), { maxTurns });
    const { status, history } = await loop.run({ prompt: 'Go' }).result;
    model.assertDone();
    expect([status, history.at(-1).role, lookup.mock.calls.length]).toEqual(['max_turns', 'tool', turns]);
  });

  it('rule 16: counts an answer on the last turn as completed', async () => {
    const { loop } = setUp([{ text: 'Done.' }], { maxTurns: 1 });
    expect((await loop.run({ prompt: 'Go' }).result).status).toBe('completed');
  });

  it('takes a model, a system prompt and tools for one run', async () => {
    const other = scriptedModel([{ text: 'Hi.' }], { id: 'other' });
    const { loop, model } = setUp([]);
    const models = { default: model, available: [other] };
    await loop.run({ prompt: 'Go', models, model: 'other', system: 'Be kind.', tools: new ToolRegistry() }).result;
    expect(other.requests).toMatchObject([{ system: 'Be kind.', tools: [] }]);
  });
});

describe('calls', () => {
  it('rule 2: runs the calls of a step together, and answers in the order they were made', async () => {
    const second = gate();
    const execute = async ({ id }) => {
      await (id === 'a' ? second.opened : second.open());
      return id;
    };
    const { loop, model } = setUp([{ calls: [call('a'), call('b')] }, { text: 'Done.' }], { execute });
    await loop.run({ prompt: 'Go' }).result;
    expect(lastWords(model.requests[1])).toBe('a\nb');
  });

  it.each(['tool_calls', 'stop', 'length'])(
    'rule 4: runs a complete call once when the step ends with %s',
    async (finish) => {
      const { loop, model, lookup } = setUp([{ calls: [call('a')], finish }, { text: 'Done.' }]);
      expect((await loop.run({ prompt: 'Go' }).result).status).toBe('completed');
      expect(lookup).toHaveBeenCalledTimes(1);
      expect(lastWords(model.requests[1])).toBe('found a');
    },
  );

  it.each(['length', 'stop'])(
    'rule 4: refuses only the call that was cut, when the step ends with %s',
    async (finish) => {
      const cut = { name: 'lookup', input: '{"id": "half a {file}' };
      const { loop, model, lookup } = setUp([{ calls: [call('a'), cut], finish }, { text: 'Done.' }]);
      await loop.run({ prompt: 'Go' }).result;
      expect(lookup).toHaveBeenCalledTimes(1);
      expect(lastWords(model.requests[1])).toMatch(/^found a\nNot run: your reply reached the output limit/);
    },
  );

  it.each([
    ['{"id": a}', 'not valid JSON'],
    ['["a"]', 'must be a JSON object'],
    [`{"id":${'['.repeat(70)}${']'.repeat(70)}}`, 'nests more than 64 levels'],
  ])('tells the model what is wrong with the input %.20s', async (input, problem) => {
    const { loop, model, lookup } = setUp([{ calls: [{ name: 'lookup', input }] }, { text: 'Sorry.' }]);
    await loop.run({ prompt: 'Go' }).result;
    expect(lookup).not.toHaveBeenCalled();
    expect(lastWords(model.requests[1])).toContain(problem);
  });

  it('gives each call an id of its own when the provider repeats one', async () => {
    const calls = ['a', 'b'].map((id) => ({ ...call(id), id: 'same' }));
    const { loop } = setUp([{ calls }, { calls }, { text: 'Done.' }]);
    const results = ofType(await collect(loop.run({ prompt: 'Go' })), 'tool_result');
    expect(results.map(({ output }) => output)).toEqual(['found a', 'found b', 'found a', 'found b']);
    expect(new Set(results.map(({ callId }) => callId)).size).toBe(4);
  });

  it('asks the model to carry on when text reaches the output limit', async () => {
    const { loop, model } = setUp([{ text: 'It is', finish: 'length' }, { text: ' a.' }]);
    expect((await loop.run({ prompt: 'Go' }).result).status).toBe('completed');
    expect(lastWords(model.requests[1])).toContain('Carry on');
  });

  it('keeps the history safe from a listener that changes an event', async () => {
    const seen = gate();
    const { loop } = setUp([{ calls: [call('a')] }, () => seen.opened.then(() => ({ text: 'Done.' }))]);
    const run = loop.run({ prompt: 'Go' });
    (await until(run, 'tool_call')).at(-1).input.id = 'changed';
    seen.open();
    expect((await run.result).history[1].content[0].input).toEqual({ id: 'a' });
  });
});

describe('rule 4: a broken step', () => {
  it.each([
    [{ finish: 'none' }, 'stream_interrupted'],
    [{ finish: 'content_filter' }, 'content_filtered'],
    [{ error: new BuildloopError('model_auth', 'Wrong key.') }, 'model_auth'],
    [{ error: new TypeError('Oops.') }, 'model_error'],
  ])('%o runs nothing, leaves no trace in the history, and fails with %s', async (ending, code) => {
    const { loop, lookup } = setUp([{ text: 'Looking.', calls: [call('a')], ...ending }], { retry: { maxRetries: 0 } });
    const run = loop.run({ prompt: 'Go' });
    expect(entryTypes(await collect(run))).toEqual([
      'run_started',
      'user_message',
      'step_discarded',
      'usage',
      'run_finished',
    ]);
    expect(await run.result).toMatchObject({ status: 'failed', error: { code }, history: [{ role: 'user' }] });
    expect(lookup).not.toHaveBeenCalled();
  });
});

describe('rule 16: abort', () => {
  it('before the start calls no model', async () => {
    const { loop, model } = setUp([]);
    expect((await loop.run({ prompt: 'Go', signal: AbortSignal.abort() }).result).status).toBe('aborted');
    expect(model.requests).toEqual([]);
  });

  it('ends a run whose model ignores its signal', async () => {
    const called = gate();
    let signal: AbortSignal;
    const { loop } = setUp([
      (_, options) => {
        signal = options.signal;
        called.open();
        return never();
      },
    ]);
    const run = loop.run({ prompt: 'Go' });
    await called.opened;
    run.abort();
    expect((await run.result).status).toBe('aborted');
    expect(signal.aborted).toBe(true);
    expect(entryTypes(await collect(run)).slice(-3)).toEqual(['step_discarded', 'usage', 'run_finished']);
  });

  it('keeps the results of calls that had finished, and gives one to a call that hangs', async () => {
    const controller = new AbortController();
    const execute = ({ id }) => {
      if (id === 'quick') return 'done';
      setImmediate(() => controller.abort());
      return never();
    };
    const { loop } = setUp([{ calls: [call('quick'), call('stuck')] }], { execute });
    const { status, history } = await loop.run({ prompt: 'Go', signal: controller.signal }).result;
    expect(status).toBe('aborted');
    expect(history.at(-1).content).toMatchObject([
      { output: 'done', isError: false },
      { output: expect.stringContaining('Interrupted'), isError: true },
    ]);
  });

  it('does not follow from leaving the iterator, and a later iteration starts from the beginning', async () => {
    const { loop } = setUp([{ calls: [call('a')] }, { text: 'Done.' }]);
    const run = loop.run({ prompt: 'Go' });
    await until(run, 'user_message');
    expect((await run.result).status).toBe('completed');
    expect((await collect(run))[0].type).toBe('run_started');
  });
});

describe('misuse', () => {
  it.each([
    [() => new AgentLoop({ models: { default: { doStream() {} } } }), /models\.default: .*fromAiSdk/],
    [() => setUp([], { maxTurns: 0 }), /maxTurns/],
    [() => setUp([]).loop.run({ prompt: ' ' }), /prompt: must not be blank/],
    [() => setUp([]).loop.run({ prompt: 'Go', history: [{ role: 'user', content: 'Hi' }] }), /history\.0\.content/],
    [() => setUp([]).loop.run({ prompt: 'Go', model: 'other' }), /no model "other"\. Use one of: scripted/],
  ])('is thrown at once, and names the field (%#)', (misuse, message) => {
    expect(misuse).toThrow(message);
  });
});
