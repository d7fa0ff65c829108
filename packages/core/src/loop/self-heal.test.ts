import { describe, expect, it } from 'vitest';
import { DONE, lookup, play } from '../../test/loops.js';
import { lastWords, scriptedBuilder, write } from '../../test/runs.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const fail = (message) => Promise.reject(new Error(message));
const steps = (...ids) => [...ids.map((id) => ({ calls: [id].flat().map(lookup) })), DONE];

async function ending(script, execute = () => fail('No such thing.')) {
  const model = scriptedModel(script);
  const { status, error } = await play({ models: { default: model }, execute, maxTurns: 99 });
  return { ending: error?.code ?? status, error, model };
}

describe('rule 7: self-heal', () => {
  it('gives an error three retries, with a warning before the last', async () => {
    const { ending: end, model } = await ending(steps('a', 'a', 'a'));
    expect(end).toBe('completed');
    expect(model.requests.map((request) => lastWords(request).includes('once more will end the run'))).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  it('ends the run at the fourth occurrence, and surfaces the error', async () => {
    const { error, model } = await ending(steps('a', 'a', 'a', 'a'));
    expect(error).toEqual({
      code: 'retry_limit',
      message: expect.stringMatching(/^lookup failed.* 4 times.*No such thing\.$/),
    });
    expect(model.requests).toHaveLength(4);
  });

  it('quotes the first and last lines of a log, whole and each on its own', async () => {
    const frames = Array.from({ length: 40 }, (_, index) => `    at step${index} (src/steps.ts:${index + 1}:7)`);
    const log = ['TypeError: menu is undefined', ...frames, 'Build failed'];
    const { error } = await ending(steps('a', 'a', 'a', 'a'), () => fail(log.join('\r\n')));
    const [lead, ...quoted] = error.message.split('\n');

    expect(lead).toBe('lookup failed in the same way 4 times, so the run was stopped:');
    expect([quoted[0], quoted.at(-1)]).toEqual([log[0], log.at(-1)]);
    expect(quoted.filter((line) => !log.includes(line))).toEqual([
      expect.stringMatching(/^\[… \d+ characters left out …\]$/),
    ]);
  });

  it('absorbs any number of distinct errors, three times each', async () => {
    const ids = Array.from({ length: 60 }, (_, index) => `id${index % 20}`);
    expect((await ending(steps(...ids))).ending).toBe('completed');
  });

  it('counts a key once in a step', async () => {
    const many = Array(5).fill('a');
    expect((await ending(steps(many, many, many))).ending).toBe('completed');
  });

  it.each([
    ['a', 'completed'],
    ['b', 'retry_limit'],
  ])('after a success with %s between failures of a, is %s', async (between, expected) => {
    let calls = 0;
    const execute = () => (++calls === 4 ? 'Found.' : fail('No such thing.'));
    expect((await ending(steps('a', 'a', 'a', between, 'a', 'a', 'a'), execute)).ending).toBe(expected);
  });

  it('starts afresh in the next run', async () => {
    const model = scriptedModel([...steps('a', 'a', 'a'), ...steps('a', 'a', 'a')]);
    const { builder } = scriptedBuilder([], { models: { default: model } });
    for (const _ of [1, 2])
      expect((await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).status).toBe('completed');
  });

  it.each([
    [(n) => `2026-12-2${n}T10:0${n}:00.12${n}Z failed`, 'retry_limit'],
    [(n) => `[9:4${n}:0${n} PM] failed after ${n * 333}ms (${n}.5 s)`, 'retry_limit'],
    [(n) => `ECONNREFUSED 127.0.0.1:517${n}, http://db.test:${n}000, port 300${n}`, 'retry_limit'],
    [(n) => `(node:4${n}1) pid ${n}7, request id: ab${n}, req_A${'bcde'[n - 1]}`, 'retry_limit'],
    [
      (n) => `job 0b9f6c2${n}-1111-4222-8333-abcdefabcdef at /a.js?t=176000000${n}&v=ab3cde${n}f in /tmp/b-${n}x/`,
      'retry_limit',
    ],
    [(n) => `${'x'.repeat(40_000)} failed in ${n} s`, 'retry_limit'],
    [(n) => `src/App.tsx:1${n}:12: unexpected token`, 'completed'],
    [(n) => `src/App.tsx(3,1): error TS230${n}`, 'completed'],
    [(n) => `Expected 1${n}500 to be 15000`, 'completed'],
    [(n) => `Cannot find name Grid${n}x${n}Icon`, 'completed'],
    [(n) => `${n} tests failed`, 'completed'],
    [(n) => `Cannot find src/Step${n}.tsx`, 'completed'],
  ])('takes times, ports and ids out of an error, and nothing else (%#)', async (messageOf, expected) => {
    let count = 0;
    expect((await ending(steps('a', 'a', 'a', 'a'), () => fail(messageOf(++count)))).ending).toBe(expected);
  });

  it.each([
    ['only the time differs', (n) => `10:00:0${n} ${'noise\n'.repeat(9_000)}Unknown class bg-brand`, 'failed'],
    ['the output differs', (n) => `Found ${9 - n} errors.`, 'completed'],
  ])('with a build that fails between other work, where %s', async (_, outputOf, status) => {
    let builds = 0;
    const sandbox = memorySandbox({
      onCommand: (_, { kind }) => (kind === 'command' ? { output: outputOf(++builds), exitCode: 1 } : undefined),
    });
    const round = [
      { calls: [{ name: 'read_file', input: { path: 'index.html' } }, write('a.ts')] },
      { calls: [{ name: 'bash', input: { command: 'npm run build' } }] },
    ];
    const { builder } = scriptedBuilder([...Array(6).fill(round).flat(), DONE], { sandbox });
    expect((await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).status).toBe(status);
    expect(builds).toBe(status === 'failed' ? 4 : 6);
  });

  it.each([
    [write('a.ts'), 'completed'],
    [{ name: 'read_file', input: { path: 'a.ts' } }, 'failed'],
  ])('with %j between missed edits of that file, is %s', async (between, status) => {
    const miss = { calls: [{ name: 'edit_file', input: { path: 'a.ts', old_string: 'absent', new_string: 'b' } }] };
    const { builder } = scriptedBuilder([
      { calls: [write('a.ts')] },
      ...Array(4)
        .fill([miss, { calls: [between] }])
        .flat(),
      DONE,
    ]);
    expect((await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).status).toBe(status);
  });

  it('surfaces neither the prompt nor a key with the error', async () => {
    const prompt = 'My secret plan for a bakery in Lyon';
    const execute = () => fail(`GET /search?api_key=hunter2&q=${prompt}`);
    const { error } = await play({ models: { default: scriptedModel(steps('a', 'a', 'a', 'a')) }, prompt, execute });
    expect(error.message).toMatch(/GET \/search\?api_key=\[redacted\]&q= \[…\]$/);
  });

  it('counts edits of one file as one operation, and calls of an unknown tool whatever their input', async () => {
    const edit = (n) => ({ name: 'edit_file', input: { path: 'gone.ts', old_string: `a${n}`, new_string: 'b' } });
    for (const callOf of [edit, (n) => ({ name: 'create_file', input: { n } })]) {
      const { builder } = scriptedBuilder([1, 2, 3, 4].map((n) => ({ calls: [callOf(n)] })));
      expect((await (await builder.send({ projectId: 'a', prompt: 'Go' })).result).error.code).toBe('retry_limit');
    }
  });
});
