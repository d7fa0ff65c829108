import { expect, it, vi } from 'vitest';
import { storeWithExpiry } from '../../test/crashes.js';
import { DONE } from '../../test/loops.js';
import { bash, projectId, prompt, watchedProvider } from '../../test/projects.js';
import { ofType, scriptedBuilder, write } from '../../test/runs.js';
import { BuildloopError, memoryQueue, memoryStore, Orchestrator } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

/** A store whose methods, all or some, fail while it is down. */
function failing(methods: RegExp) {
  const outage = { isDown: false, refused: 0 };
  const guarded = ([name, method]) => [
    name,
    async (...args) => {
      if (!outage.isDown || name === 'close' || !methods.test(name)) return method(...args);
      outage.refused++;
      throw new BuildloopError('store_unavailable', 'It is down.', { retryable: true });
    },
  ];
  return { outage, store: Object.fromEntries(Object.entries(memoryStore()).map(guarded)) };
}

it.concurrent.for([
  ['is down', /./],
  ['has a full disk', /append|putBlobs|Lease/],
  ['cannot store files', /putBlobs/],
])(
  'a run waits out a store that %s for longer than its lease, and its result is that of the log',
  async ([, methods], { onTestFinished }) => {
    const { outage, store } = failing(methods);
    const errors = [];
    function goesDown() {
      outage.isDown = true;
      setTimeout(() => (outage.isDown = false), 4_000);
      return { calls: [write('a.ts')] };
    }
    const model = scriptedModel([goesDown, DONE]);
    const builder = new Orchestrator({
      models: { default: model },
      sandbox: memorySandbox(),
      store,
      leaseMs: 900,
      onError: (error) => errors.push(error),
    });
    onTestFinished(() => builder.close());
    const { events, ...result } = await prompt(builder);

    expect(result).toMatchObject({ status: 'completed', changedFiles: ['a.ts'] });
    expect((await builder.projects.history(projectId)).at(-1)).toMatchObject({ type: 'run_finished', ...result });
    expect([ofType(events, 'run_resumed'), model.requests.length, errors[0].code]).toEqual([
      [],
      2,
      'store_unavailable',
    ]);
  },
);

it('a close ends the wait, with a result that says only that', async () => {
  const { outage, store } = failing(/./);
  const goesDown = () => Object.assign(outage, { isDown: true }) && DONE;
  const { builder } = scriptedBuilder([goesDown], { store });
  const running = prompt(builder);
  await expect.poll(() => outage.refused).toBeGreaterThan(0);
  await builder.close();

  expect(await running).toMatchObject({ status: 'aborted', error: { code: 'closed' } });
});

it('a process that stalls past its lease goes on with its own run', async () => {
  const { store, expire } = storeWithExpiry();
  const queue = memoryQueue();
  const renew = vi.spyOn(store, 'renewLease');
  async function sleeps() {
    await expire();
    renew.mockClear();
    // As its sweep does, when that is the first timer to wake.
    for (const due of await store.dueProjects(9)) await queue.enqueue(due);
    await expect.poll(() => renew.mock.calls.length + acquire.mock.calls.length).toBeGreaterThan(1);
  }
  const acquire = vi.mocked(store.acquireLease);
  const { sandbox, made, spawned } = watchedProvider({ sleeps });
  const { builder, errors } = scriptedBuilder([{ calls: [bash('sleeps')] }, DONE], {
    store,
    queue,
    sandbox,
    leaseMs: 3_600_000,
  });
  const { status, events } = await prompt(builder);

  expect([status, ofType(events, 'run_resumed'), ofType(events, 'tool_result')[0].isError]).toEqual([
    'completed',
    [],
    false,
  ]);
  expect([made.length, spawned, errors]).toEqual([1, ['server', 'sleeps'], []]);
});
