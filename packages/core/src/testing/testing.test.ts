import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { describe, expect, it, vi } from 'vitest';
import { DONE, said, step, user } from '../../test/loops.js';
import { lastWords, scriptedBuilder, write } from '../../test/runs.js';
import { AgentLoop } from '../index.js';
import { memorySandbox, scriptedModel } from './index.js';
import { signature } from './strict-provider.js';

vi.mock('node:child_process', { spy: true });

const play = (model) => new AgentLoop({ models: { default: model } }).run({ prompt: 'Go' }).result;

it('a script fails on a call that it did not expect', async () => {
  const model = scriptedModel([{ calls: [{ name: 'any' }] }]);
  expect(await play(model)).toMatchObject({
    status: 'failed',
    error: { message: 'The script has 1 step, but got call 2.' },
  });
  expect(model.assertDone).toThrow('got call 2');
});

it('a script fails on a step that was not used', async () => {
  const model = scriptedModel([{ text: 'One.' }, { text: 'Two.' }]);
  await play(model);
  expect(model.assertDone).toThrow('only 1 ran');
});

it("a script passes on an assertion that failed in a step's function", async () => {
  const model = scriptedModel([(request) => expect(lastWords(request)).toBe('Stop')]);
  await play(model);
  expect(model.assertDone).toThrow(/expected 'Go' to be 'Stop'/);
});

it('a full run needs no network and no child process, and a command gets the answer that the test gives', async () => {
  const connect = vi.spyOn(Socket.prototype, 'connect');
  const sandbox = memorySandbox({
    onCommand: (command) => (command === 'npm test' ? { output: '3 passed' } : undefined),
  });
  const bash = (command) => ({ name: 'bash', input: { command } });
  const calls = [write('a.ts'), bash('npm test'), bash('ls')];
  const { builder, model } = scriptedBuilder([{ calls }, { text: 'Done.' }], { sandbox });

  expect((await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).changedFiles).toEqual(['a.ts']);
  expect(lastWords(model.requests[1])).toMatch(/3 passed.*runs no commands/s);
  expect(connect).not.toHaveBeenCalled();
  expect(spawn).not.toHaveBeenCalled();
});

describe('a scripted model refuses', () => {
  const [call, result] = step('a', 'found');
  const thought = (metadata) => ({
    ...said(''),
    content: [{ type: 'thinking', text: 'Plan.', metadata }, ...said('Hi').content],
  });
  const firstPart = (model, messages) =>
    model.stream({ system: '', tools: [], messages }, { signal: new AbortController().signal }).next();
  const signed = (id, messages) => thought(signature(id, 'Plan.', { system: '', tools: [], messages }));

  it.each([
    ['a call with no result', [user('Go'), call, user('On')]],
    ['a result with no call', [user('Go'), result]],
    ['a result with no call', [user('Go'), said('Hi'), result]],
    ['repeats the call id', [user('Go'), call, result, call, result]],
    ['malformed call id', [user('Go'), ...step('a.', 'found')]],
    ['a blank block', [user('Go'), said(' '), user('On')]],
    ['half a surrogate pair', [user('\ud83d')]],
    ["another model's", [user('Go'), signed('other', [user('Go')]), user('On')]],
    ['another conversation', [user('Edited'), signed('scripted', [user('Go')]), user('On')]],
    ['a window of 100', [user('x'.repeat(401))]],
  ])('%s, unless it is told not to', async (problem, messages) => {
    const model = scriptedModel([DONE], { contextWindow: 100 });
    await expect(firstPart(model, messages)).rejects.toThrow(problem);
    expect(model.assertDone).toThrow(problem);
    expect(await firstPart(scriptedModel([DONE], { contextWindow: 100, strict: false }), messages)).toMatchObject({
      done: false,
    });
  });
});
