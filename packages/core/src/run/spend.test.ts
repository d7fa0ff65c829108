import { expect, it, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { BuildloopError, memoryStore } from '../index.js';

it('each usage entry names its run and its actor', async () => {
  const { events } = await prompt(scriptedBuilder([DONE]).builder, { actor: { id: 'u1' } });
  expect(ofType(events, 'usage')).toMatchObject([
    { runId: ofType(events, 'run_started')[0].runId, actor: { id: 'u1' } },
  ]);
});

it('a summary that an abort cuts off is recorded, as an estimate', async () => {
  const steps = [{ calls: [write('a.ts')] }, { calls: [write('b.ts')], usage: { inputTokens: 190_000 } }];
  const { builder, model } = scriptedBuilder([...steps, { text: 'So far', fault: 'stall' }]);
  const run = await builder.send({ projectId, prompt: 'Go' });
  await until(run, (event) => event.phase === 'compacting');
  await expect.poll(() => model.requests.length).toBe(3);
  await new Promise(setImmediate);
  run.abort();

  expect((await run.result).status).toBe('aborted');
  const log = await builder.projects.history(projectId);
  expect(ofType(log, 'usage').at(2)).toMatchObject({ purpose: 'compaction', usage: { estimated: true } });
  expect(ofType(log, 'context_compacted')).toEqual([]);
});

it.each([false, true])('a connection that drops in an append costs nothing (committed: %s)', async (committed) => {
  const store = memoryStore();
  const append = store.append.bind(store);
  const dropped = new Set();
  vi.spyOn(store, 'append').mockImplementation(async (id, entries, options) => {
    if (options?.ifSeq === undefined || dropped.has(options.ifSeq)) return append(id, entries, options);
    dropped.add(options.ifSeq);
    if (committed) await append(id, entries, options);
    throw new BuildloopError('store_unavailable', 'The connection dropped.', { retryable: true });
  });
  const steps = [{ calls: [write('a.ts')] }, DONE];
  const [calm, rough] = [scriptedBuilder(steps).builder, scriptedBuilder(steps, { store }).builder];
  const typesAfter = async (builder) =>
    [(await prompt(builder)).status].concat((await builder.projects.history(projectId)).map(({ type }) => type));

  expect(await typesAfter(rough)).toEqual(await typesAfter(calm));
  expect(dropped.size).toBeGreaterThan(5);
});
