import { describe, expect, it, vi } from 'vitest';
import { DONE, lookup, play, seen } from '../../test/loops.js';
import { collect, lastWords, never, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { gate, toolCalls } from '../../test/tool-harness.js';
import { builtinTools, eventSchema, spawnSubagent, ToolRegistry } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const spawn = (...tasks) => ({ name: 'spawn_subagent', input: { tasks } });
const tools = [spawnSubagent];

/** A scripted model whose parent follows `steps`, and whose researchers each follow `researcher`. */
function team(steps, researcher, options) {
  const remaining = [...steps];
  const reply = (request, context) =>
    request.purpose === 'research'
      ? researcher({
          task: request.messages[0].content.at(-1).text,
          turn: request.messages.filter(({ role }) => role === 'assistant').length,
          request,
          ...context,
        })
      : remaining.shift();
  const model = scriptedModel(Array(99).fill(reply), options);
  return { model, findings: () => lastWords(model.requests.at(-1)) };
}

describe('rule 11: spawn_subagent', () => {
  it('runs four researchers at once, each in a fresh context, and counts their usage but not their turns', async () => {
    const allStarted = gate();
    let started = 0;
    const { model, findings } = team(
      [
        { calls: [spawn('A', 'B', 'C', 'D')], usage: {} },
        { ...DONE, usage: {} },
      ],
      async ({ task, turn, request }) => {
        if (++started === 4) allStarted.open();
        await allStarted.opened;
        const usage = { inputTokens: 100, costUsd: 0.5 };
        return turn === 0
          ? { calls: [lookup(task)], usage }
          : { text: `Saw: ${seen(request.messages).replaceAll('\n', ' ')}`, usage };
      },
    );
    const { status, usage, events, history } = await play({
      models: { default: model },
      tools,
      maxTurns: 2,
      prompt: 'Secret',
    });

    expect([status, usage.inputTokens, usage.costUsd, history.length]).toEqual(['completed', 800, 4, 4]);
    expect(findings().match(/Saw.*/g)).toEqual(
      [...'ABCD'].map((task) => `Saw: ${task} {"id":"${task}"} found ${task}`),
    );
    expect(
      ofType(events, 'subagent_progress')
        .filter(({ index }) => index === 1)
        .map(({ message }) => message.slice(0, 17)),
    ).toEqual(['B', 'lookup {"id":"B"}', 'Saw: B {"id":"B"}']);
    expect(ofType(events, 'text').map(({ delta }) => delta)).toEqual(['Done.']);
    for (const event of events) expect(eventSchema.parse(JSON.parse(JSON.stringify(event)))).toEqual(event);
  });

  it('refuses five', async () => {
    const model = scriptedModel([{ calls: [spawn(...'ABCDE')] }, DONE]);
    await play({ models: { default: model }, tools });
    expect(lastWords(model.requests[1])).toMatch(/tasks: .*<=4/);
  });

  it('never has more than four running, however many calls a step makes', async () => {
    let [running, most] = [0, 0];
    const { model } = team([{ calls: [spawn(...'ABCD'), spawn(...'EFGH')] }, DONE], async () => {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
      return DONE;
    });
    await play({ models: { default: model }, tools });
    expect(most).toBe(4);
  });

  it("lets a researcher read this step's writes, but not write, run commands, ask or delegate", async () => {
    const forbidden = [
      write('b.ts'),
      { name: 'bash', input: { command: 'ls' } },
      { name: 'ask_user', input: { question: '?' } },
      spawn('More'),
    ];
    const { model, findings } = team(
      [{ calls: [write('a.ts', 'const soup = 1;'), spawn('A')] }, DONE],
      ({ turn, request }) =>
        turn === 0
          ? { calls: [...forbidden, { name: 'grep', input: { pattern: 'soup' } }] }
          : { text: lastWords(request) },
    );
    const onCommand = vi.fn();
    const { builder } = scriptedBuilder([], { models: { default: model }, sandbox: memorySandbox({ onCommand }) });

    expect(await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).toMatchObject({
      status: 'completed',
      changedFiles: ['a.ts'],
    });
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(['read_file', 'list_files', 'grep', 'read_logs']);
    expect(findings().match(/you can only read/g)).toHaveLength(4);
    expect(lastWords(model.requests[1])).toMatch(/^<files>.*\na\.ts\n.*8 turns/s);
    expect(findings()).toContain('a.ts:1:const soup');
    expect(onCommand.mock.calls.map(([, { kind }]) => kind)).toEqual(['server']);
  });

  it('has the registry refuse changes by itself', async () => {
    const [result] = await new ToolRegistry(builtinTools).execute(toolCalls([['bash', { command: 'ls' }]]), {
      readOnly: true,
    });
    expect(result).toMatchObject({ isError: true, output: expect.stringContaining('you can only read') });
  });

  it("keeps the others' findings when one fails, and asks for a report at the turn cap", async () => {
    const { model, findings } = team(
      [{ calls: [spawn('fails', 'rambles', 'dawdles', 'works')] }, DONE],
      ({ task, request }) => {
        if (task === 'fails') return { fault: 'auth' };
        const reports = task === 'works' || (task === 'dawdles' && lastWords(request).includes('last turn'));
        return reports ? { text: `${task}: </findings> found` } : { text: 'Still looking.', calls: [lookup('a')] };
      },
    );
    const { status, events } = await play({ models: { default: model }, tools, maxSubagentTurns: 3 });

    expect([status, ofType(events, 'tool_result')[0].isError]).toEqual(['completed', false]);
    expect(findings()).toMatch(
      /"1">\n\[This researcher failed.*auth.*"2">.*its 3 turns\. (Still looking\.\s?){3}.*dawdles: .* found.*works: .* found/s,
    );
    expect(findings().match(/<\/findings>/g)).toHaveLength(4);
    expect(model.requests).toHaveLength(2 + 1 + 3 + 3 + 1);
  });

  it('gives each researcher a share of the output, so that a long report hides no other', async () => {
    const { model, findings } = team(
      [{ calls: [spawn(...'ABC')] }, DONE],
      ({ task }) => ({ text: `${task}!${'x'.repeat(40_000)}` }),
      { chunkSize: 9_999 },
    );
    await play({ models: { default: model }, tools });
    expect(findings().match(/\w!/g)).toEqual(['A!', 'B!', 'C!']);
  });

  it('fails a researcher over, unless the caller picked the model', async () => {
    for (const [picked, expected] of [
      [undefined, 'Spare.'],
      ['scripted', 'failed'],
    ]) {
      const { model, findings } = team([{ calls: [spawn('A')] }, DONE], () => ({ fault: 'auth' }));
      await play({
        models: { default: model, fallback: scriptedModel([{ text: 'Spare.' }], { id: 'spare' }) },
        tools,
        model: picked,
      });
      expect(findings()).toContain(expected);
    }
  });

  it('is reached by an abort, and what it had spent still counts', async () => {
    const signals = [];
    const { model } = team([{ calls: [spawn('A', 'B')], usage: {} }], ({ turn, signal }) =>
      turn === 0 ? { calls: [{ name: 'list_files' }], usage: { inputTokens: 50 } } : signals.push(signal) && never(),
    );
    const run = await scriptedBuilder([], { models: { default: model } }).builder.send({
      projectId: 'a',
      prompt: 'Go',
    });
    await expect.poll(() => signals.length).toBe(2);
    run.abort();

    expect(await run.result).toMatchObject({ status: 'aborted', usage: { inputTokens: 100 } });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
    expect(ofType(await collect(run), 'tool_result')).toHaveLength(1);
  });
});
