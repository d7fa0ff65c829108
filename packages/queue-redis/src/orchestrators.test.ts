import { randomUUID } from 'node:crypto';
import { memoryStore } from '@buildloop/core';
import { memorySandbox, type ScriptedStep } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { useRedis, withRedis } from '../../../test/support/redis.js';
import { collect, lastWords, never, ofType, scriptedBuilder, until, write } from '../../core/test/runs.js';
import { ownRedis } from '../test/helpers.js';
import { redisBus, redisQueue } from './index.js';

const projectId = 'habits';
const ASK = { calls: [{ name: 'ask_user', input: { question: 'Dark or light?' } }] };
const DONE = { text: 'Done.' };

describe.runIf(withRedis)('an API node and a worker', () => {
  const shared = useRedis();

  async function deploy(steps: ScriptedStep[], url?: string) {
    url ??= (await shared()).url;
    const prefix = randomUUID();
    // With so long a lease, neither a sweep nor a renewal makes up for what Redis fails to carry.
    const common = { store: memoryStore(), sandbox: memorySandbox(), leaseMs: 3_600_000 };
    const node = (script: ScriptedStep[], concurrency: number) =>
      scriptedBuilder(script, {
        ...common,
        queue: redisQueue(url, { prefix, concurrency }),
        bus: redisBus(url, { prefix }),
      });
    // The API node's model has no steps, so a run there would fail.
    return { api: node([], 0).builder, ...node(steps, 1) };
  }

  it('streams a build to the API node', async () => {
    const content = `export default () => <h1>${'Soup '.repeat(200)}</h1>;\n`;
    const { api, errors } = await deploy([{ text: 'Writing.', calls: [write('src/App.tsx', content)] }, DONE]);
    const run = await api.send({ projectId, prompt: 'Go' });
    const events = await collect(run);
    const joined = (type) => ofType(events, type).reduce((text, { delta }) => text + delta, '');
    expect(joined('file_streaming_chunk')).toBe(content);
    expect(joined('text')).toBe('Writing.Done.');
    expect(await run.result).toMatchObject({ status: 'completed', changedFiles: ['src/App.tsx'] });
    expect(errors).toEqual([]);
  });

  it('aborts a run from the API node', async () => {
    const { api, model } = await deploy([never]);
    const run = await api.send({ projectId, prompt: 'Go' });
    await expect.poll(() => model.requests).toHaveLength(1);
    await api.abort(projectId);
    expect((await run.result).status).toBe('aborted');
  });

  it("runs another project in the worker's one slot while a question waits, and then takes the answer", async () => {
    const { api, model } = await deploy([ASK, DONE, DONE]);
    const asking = await api.send({ projectId, prompt: 'Go' });
    const { questionId } = (await until(asking, 'question')).at(-1);
    const other = await api.send({ projectId: 'recipes', prompt: 'Go' });
    expect((await other.result).status).toBe('completed');

    await api.answer({ projectId, questionId, answer: 'Dark' });
    expect((await asking.result).status).toBe('completed');
    expect(lastWords(model.requests[2])).toContain('Dark');
  });

  it('runs two prompts in turn', async () => {
    const { api, model } = await deploy([DONE, DONE]);
    for (const prompt of ['One', 'Two'])
      expect((await (await api.send({ projectId, prompt })).result).status).toBe('completed');
    model.assertDone();
  });

  it('finishes a run across a restart of Redis, and runs the next', async () => {
    const { url, restart } = await ownRedis();
    const { api, model } = await deploy([() => restart().then(() => DONE), DONE], url);
    for (const prompt of ['One', 'Two'])
      expect((await (await api.send({ projectId, prompt })).result).status).toBe('completed');
    model.assertDone();
  });
});
