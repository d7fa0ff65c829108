import { afterEach, describe, expect, it, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { collect, entryTypes, lastWords, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { settle } from '../../test/tool-harness.js';
import { AgentLoop, askUser, eventSchema, memoryQueue, memoryStore, ToolRegistry } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const projectId = 'habits';
const ask = (question = 'Dark or light?') => ({ name: 'ask_user', input: { question, options: ['Dark', 'Light'] } });
const questionIn = async (run) => (await until(run, 'question')).at(-1);

const HOSTS = {
  async 'an orchestrator'(model, options) {
    const { builder } = scriptedBuilder([], { models: { default: model }, ...options });
    return {
      run: await builder.send({ projectId, prompt: 'Go' }),
      answer: (answer) => builder.answer({ projectId, ...answer }),
    };
  },
  async 'a loop alone'(model, options) {
    const run = new AgentLoop({ models: { default: model }, tools: new ToolRegistry([askUser]), ...options }).run({
      prompt: 'Go',
    });
    return { run, answer: run.answer };
  },
};

afterEach(() => vi.useRealTimers());

describe.each(Object.entries(HOSTS))('rule 10: ask_user, with %s', (_, start) => {
  it('waits until the host answers, however long that takes', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    const model = scriptedModel([{ calls: [ask()] }, DONE]);
    const { run, answer } = await start(model, { maxTurns: 2 });
    const { questionId, ...question } = await questionIn(run);
    await settle();
    await vi.advanceTimersByTimeAsync(30 * 24 * 3_600_000);
    expect(question).toMatchObject({ question: 'Dark or light?', options: ['Dark', 'Light'] });
    expect(model.requests).toHaveLength(1);

    await answer({ questionId, answer: 'Sépia' });
    expect((await run.result).status).toBe('completed');
    expect(lastWords(model.requests[1])).toBe('The user answered: Sépia');
    for (const event of await collect(run)) expect(eventSchema.parse(JSON.parse(JSON.stringify(event)))).toEqual(event);
  });

  it('takes one of two answers, and refuses the other, an unknown one and a blank one', async () => {
    const model = scriptedModel([{ calls: [ask()] }, DONE]);
    const { run, answer } = await start(model);
    const { questionId } = await questionIn(run);
    await expect(answer({ questionId: 'other', answer: 'Dark' })).rejects.toMatchObject({ code: 'not_found' });
    await expect(answer({ questionId, answer: ' ' })).rejects.toThrow('answer: must not be blank');
    const outcomes = await Promise.allSettled(['Dark', 'Light'].map((text) => answer({ questionId, answer: text })));

    expect(outcomes).toMatchObject([
      { status: 'fulfilled' },
      { reason: { code: 'question_closed', message: expect.stringContaining('already') } },
    ]);
    expect(ofType(await collect(run), 'question_answered')).toMatchObject([{ answer: 'Dark' }]);
    model.assertDone();
  });

  it('waits for all the questions of a step, asks a repeated one once, and asks it again in a later step', async () => {
    const model = scriptedModel([{ calls: [ask('A?'), ask('B?'), ask('A?')] }, { calls: [ask('A?')] }, DONE]);
    const { run, answer } = await start(model);
    let count = 0;
    for await (const { type, questionId } of run)
      if (type === 'question') await answer({ questionId, answer: `${++count}` });
    expect(model.requests.slice(1).map((request) => lastWords(request).replace(/[^\d]/g, ''))).toEqual(['121', '3']);
  });

  it('stops waiting on abort, and leaves the call a result', async () => {
    const { run, answer } = await start(scriptedModel([{ calls: [ask()] }]));
    const { questionId } = await questionIn(run);
    await settle();
    run.abort();

    expect((await run.result).status).toBe('aborted');
    expect(ofType(await collect(run), 'tool_result')).toMatchObject([
      { output: 'The run ended before the user answered.' },
    ]);
    await expect(answer({ questionId, answer: 'Dark' })).rejects.toMatchObject({ code: 'question_closed' });
  });

  it('stops waiting at the timeout and not before, and tells the model to choose', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: 0 });
    const model = scriptedModel([{ calls: [ask()] }, DONE]);
    const { run, answer } = await start(model, { questionTimeoutMs: 5_000 });
    const { questionId, expiresAt } = await questionIn(run);
    await settle();
    await vi.advanceTimersByTimeAsync(4_999);
    await settle();
    expect([expiresAt, model.requests.length]).toEqual([5_000, 1]);
    await vi.advanceTimersByTimeAsync(2);

    expect((await run.result).status).toBe('completed');
    expect(lastWords(model.requests[1])).toContain('did not answer in time');
    await expect(answer({ questionId, answer: 'Dark' })).rejects.toThrow('timed out');
  });
});

describe('a parked run', () => {
  it('has committed its other calls, holds no lease or worker, keeps the project busy, and remembers its files', async () => {
    const [store, queue] = [memoryStore(), memoryQueue()];
    let working = 0;
    const consume = (work) => queue.consume((id) => ++working && work(id).finally(() => working--));
    const steps = [{ calls: [ask(), write('a.ts')] }, { calls: [write('b.ts')] }, DONE];
    const { builder, model } = scriptedBuilder(steps, { store, queue: { ...queue, consume }, idleTimeoutMs: 0 });
    const run = await builder.send({ projectId, prompt: 'Go' });

    expect(entryTypes(await until(run, 'preview_stopped')).slice(-4, -1)).toEqual([
      'tool_result',
      'question',
      'run_parked',
    ]);
    await expect(builder.send({ projectId, prompt: 'More' })).rejects.toMatchObject({ code: 'busy' });
    await expect.poll(() => working).toBe(0);
    const lease = await store.acquireLease(projectId, 1_000);
    expect(lease).toBeDefined();
    await store.releaseLease(lease);

    await builder.answer({ projectId, questionId: (await questionIn(run)).questionId, answer: 'Dark' });
    expect(await run.result).toMatchObject({ status: 'completed', changedFiles: ['a.ts', 'b.ts'] });
    expect(entryTypes(await collect(run)).filter((type) => /url|user_message/.test(type))).toEqual([
      'preview_url',
      'user_message',
      'preview_url',
    ]);
    model.assertDone();
  });

  it('takes an answer that a listener gives before it has even parked', async () => {
    const { builder } = scriptedBuilder([...Array(5).fill({ calls: [ask()] }), DONE]);
    builder.on('question', ({ questionId }) => builder.answer({ projectId, questionId, answer: 'Dark' }));
    expect((await (await builder.send({ projectId, prompt: 'Go' })).result).status).toBe('completed');
  });

  it('outlives its orchestrator, and another on the same store takes the answer', async () => {
    const shared = { store: memoryStore(), sandbox: memorySandbox() };
    const first = scriptedBuilder([{ calls: [ask()] }], shared).builder;
    const run = await first.send({ projectId, prompt: 'Go' });
    const { questionId } = await questionIn(run);
    await first.close();
    expect((await run.result).error.code).toBe('closed');

    const { builder, model } = scriptedBuilder([DONE], shared);
    await builder.answer({ projectId, questionId, answer: 'Dark' });
    expect((await until(builder.events(projectId), 'run_finished')).at(-1).status).toBe('completed');
    expect(lastWords(model.requests[0])).toBe('The user answered: Dark');
  });

  it('is not what a loop gets by saying so without a question', async () => {
    const loop = { run: () => ({ result: Promise.resolve({ status: 'parked' }) }) };
    const { result } = await scriptedBuilder([], { loop }).builder.send({ projectId, prompt: 'Go' });
    expect((await result).error.code).toBe('invalid_input');
  });
});
