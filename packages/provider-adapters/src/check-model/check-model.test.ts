import { inflateSync } from 'node:zlib';
import { BuildloopError, defineTool } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { checkModel } from '../index.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const usage = { inputTokens: 7_000, outputTokens: 100, cacheReadTokens: 6_000, costUsd: 0.01 };
const read = (path) => ({ name: 'read_file', input: { path } });
const numbers = (last) => ({
  name: 'write_file',
  input: { path: 'numbers.txt', content: Array.from({ length: last }, (_, n) => n + 1).join(' ') },
});
const repeatResults = ({ messages }) => ({
  text: messages.flatMap(({ content }) => content.map(({ output }) => output ?? '')).join(' '),
});
const SOUND = {
  reads: [{ thinking: 'Both at once.', calls: [read('a.txt'), read('./b.txt')] }],
  answer: [repeatResults],
  writes: [{ calls: [numbers(1_800)] }],
  looks: [{ text: 'Yellow and blue.' }],
};

/** Checks a scripted model that does all that it is asked, but for `changes`. */
async function check({ counts = usage, delayMs = 10, contextWindow, options, ...changes } = {}) {
  const steps = Object.values({ ...SOUND, ...changes }).flat();
  const counted = steps.map((step) => (request) => ({
    ...(typeof step === 'function' ? step(request) : step),
    usage: counts ?? undefined,
  }));
  const model = scriptedModel(counted, { delayMs, contextWindow, chunkSize: 500 });
  const report = checkModel(model, options);
  await vi.runAllTimersAsync();
  model.assertDone();
  return { ...(await report), model };
}

it("passes a model that does it all, tells of each line at once, and runs none of the host's tools", async () => {
  const [execute, onCheck] = [vi.fn(), vi.fn()];
  const tools = [defineTool({ name: 'deploy', description: 'Deploys.', input: z.object({}), execute })];
  const reads = [{ ...SOUND.reads[0], calls: [...SOUND.reads[0].calls, { name: 'deploy', input: {} }] }];
  const { ok, checks, model, usage } = await check({ reads, options: { tools, onCheck } });

  expect([ok, checks.map(({ status }) => status)]).toEqual([true, Array(9).fill('pass')]);
  expect(checks[2].message).toContain('reasoning sent back');
  expect(onCheck.mock.calls.flat()).toEqual(checks);
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['ask_user', 'deploy']));
  expect(usage).toMatchObject({ inputTokens: 28_000, costUsd: 0.04 });
  expect(execute).not.toHaveBeenCalled();
});

it('shows a sound picture, in the colours that it asks for', async () => {
  const { model } = await check();
  const png = Buffer.from(model.requests.at(-1).messages[0].content[0].data, 'base64');
  const start = png.indexOf('IDAT') + 4;
  const pixels = inflateSync(png.subarray(start, start + png.readUInt32BE(start - 8)));
  expect([pixels.subarray(1, 4).toString('hex'), pixels.subarray(-3).toString('hex')]).toEqual(['ffe000', '0030ff']);
});

const refusal = (code) => ({ error: new BuildloopError(code, 'It said no.') });

it.each([
  [
    'parallel_calls',
    'warn',
    'parallel_tool_calls',
    { reads: [{ calls: [read('a.txt')] }, { calls: [read('b.txt')] }] },
  ],
  ['second_turn', 'fail', 'chat template', { answer: [{ text: 'The codes are one and two.' }] }],
  ['second_turn', 'fail', 'It said no.', { answer: [refusal('model_error')] }],
  ['second_turn', 'warn', 'reasoning was removed', { answer: [refusal('invalid_history'), repeatResults] }],
  ['long_file', 'fail', 'cut off at 100 tokens', { writes: [{ calls: [numbers(1_800)], fault: 'cut_off' }] }],
  ['long_file', 'warn', '40 of 1800', { writes: [{ calls: [numbers(40)] }] }],
  ['long_file', 'warn', 'after 4 minutes', { writes: [{ calls: [{ ...numbers(1_800), pauseMs: 600_000 }] }] }],
  ['streaming', 'warn', 'buffering', { delayMs: 0 }],
  ['image', 'warn', 'image was rejected', { looks: [refusal('image_rejected'), { text: 'I cannot see it.' }] }],
  ['image', 'warn', 'did not describe', { looks: [{ text: 'Red and green.' }] }],
  ['window', 'warn', '32768 tokens or more', { contextWindow: 20_000 }],
  ['cache', 'warn', 'prompt caching', { counts: { ...usage, cacheReadTokens: 0 } }],
])('%s is a %s that speaks of "%s", and the rest pass', async (name, status, words, changes) => {
  const { ok, checks } = await check(changes);
  expect(checks.filter((each) => each.status !== 'pass')).toEqual([
    { name, status, message: expect.stringContaining(words) },
  ]);
  expect(ok).toBe(status === 'warn');
});

it('waits out a busy provider, as a build does', async () => {
  const busy = [{ fault: 'rate_limit', retryAfterMs: 40_000 }, ...Array(4).fill({ fault: 'overloaded' })];
  expect((await check({ writes: [...busy, ...SOUND.writes] })).ok).toBe(true);
});

it('warns of a model that counts nothing', async () => {
  const { checks } = await check({ counts: null });
  expect(checks.filter(({ status }) => status === 'warn').map(({ name }) => name)).toEqual(['usage', 'cache']);
});

it.each([
  ['is refused', [refusal('model_auth')], 'It said no.'],
  ['calls no tool', [{ text: 'read_file(a.txt)' }], '--jinja'],
  ['calls them wrongly', [{ calls: [{ name: 'read_file', input: {} }] }, { text: 'Sorry.' }], 'malformed'],
])('spends no more on a model that %s', async (_what, reads, words) => {
  const { ok, checks } = await check({ reads, answer: [], writes: [], looks: [] });
  expect([ok, checks.map(({ status }) => status)]).toEqual([false, ['fail', ...Array(8).fill('skipped')]]);
  expect(checks[0].message).toContain(words);
});

it('rejects on an abort, and for what is no model', async () => {
  await expect(checkModel(scriptedModel([]), { signal: AbortSignal.abort(new Error('Enough')) })).rejects.toThrow(
    'Enough',
  );
  await expect(checkModel({ doStream() {} })).rejects.toThrow('fromAiSdk()');
});
