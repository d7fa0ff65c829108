import { expect, it, onTestFinished, vi } from 'vitest';
import { mortal, storeWithExpiry, worker } from '../../test/crashes.js';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { ofType, scriptedBuilder, until } from '../../test/runs.js';
import { memoryStore } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

/** A gate whose billing can be down. */
function billing() {
  const gate = {
    isDown: false,
    paid: [] as string[],
    check: () => ({ allow: true }),
    charge({ usageId }) {
      if (gate.isDown) throw new Error('Billing is down');
      gate.paid.push(usageId);
    },
  };
  return gate;
}
const usageIds = async (builder) =>
  (await builder.projects.history(projectId, { types: ['usage'] })).map(({ usageId }) => usageId);

it('an unpaid call blocks the project, across a question and across runs, until each gate has charged it once', async () => {
  const [broken, sound] = [billing(), billing()];
  const asking = { calls: [{ name: 'ask_user', input: { question: 'Teal?' } }] };
  const { builder, model } = scriptedBuilder([asking, DONE], { gates: [broken, sound] });
  broken.isDown = true;
  const run = await builder.send({ projectId, prompt: 'Go' });
  const [{ questionId }] = ofType(await until(run, 'run_parked'), 'question');
  await builder.answer({ projectId, questionId, answer: 'Yes' });

  expect([(await run.result).status, (await prompt(builder)).status, model.requests.length]).toEqual([
    'blocked',
    'blocked',
    1,
  ]);
  await expect(builder.projects.delete(projectId)).rejects.toThrow('has not been charged for yet');

  broken.isDown = false;
  expect((await prompt(builder)).status).toBe('completed');
  const ids = await usageIds(builder);
  expect([ids.length, broken.paid, sound.paid]).toEqual([2, ids, ids]);
});

it("a run's last call is charged later, with no other prompt", async () => {
  const gate = billing();
  const store = memoryStore();
  const { builder } = scriptedBuilder([DONE], { gates: [gate], store, leaseMs: 300 });
  gate.isDown = true;
  await prompt(builder);
  expect(await store.dueProjects(9)).toEqual([]);

  gate.isDown = false;
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await until(builder.events(projectId), 'usage_charged');
  vi.setSystemTime(Date.now() + 7 * 86_400_000);
  expect([gate.paid, await store.dueProjects(9)]).toEqual([await usageIds(builder), []]);
});

it('a call whose process dies before it is charged is charged by the next', async () => {
  const { store, expire } = storeWithExpiry();
  const { store: own, died, kill } = mortal(store);
  const gates = [{ ...billing(), charge: kill }];
  void worker(scriptedModel([DONE]), { store: own, sandbox: memorySandbox(), gates }).send({ projectId, prompt: 'Go' });
  await died;
  await expire();
  const gate = billing();
  const { builder } = scriptedBuilder([], { store, gates: [gate] });
  await until(builder.events(projectId), 'run_finished');

  expect([gate.paid.length, gate.paid]).toEqual([1, await usageIds(builder)]);
});

it('calls from before there was a gate that charges are not charged', async () => {
  const store = memoryStore();
  await prompt(scriptedBuilder([DONE], { store }).builder);
  const gate = billing();
  const { builder } = scriptedBuilder([DONE], { store, gates: [gate] });
  await prompt(builder);

  expect(gate.paid).toEqual((await usageIds(builder)).slice(1));
});
