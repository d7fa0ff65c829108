import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { projectId } from '../../test/projects.js';
import { scriptedBuilder } from '../../test/runs.js';
import { memoryStore, type Store } from '../index.js';

function latch() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

it('reports no lost lease when a renewal reaches the store after the release', async () => {
  const [asked, released, refused] = [latch(), latch(), latch()];
  const inner = memoryStore();
  const store: Store = {
    ...inner,
    async renewLease(lease, ttlMs) {
      asked.open();
      await released.opened;
      const isHeld = await inner.renewLease(lease, ttlMs);
      if (!isHeld) refused.open();
      return isHeld;
    },
    acquireLease: (id) => inner.acquireLease(id, 600_000),
    releaseLease: (lease) => inner.releaseLease(lease).then(released.open),
  };
  const reply = () => asked.opened.then(() => ({ text: 'Done.' }));
  const { builder, errors } = scriptedBuilder([reply], { store, leaseMs: 300 });

  const run = await builder.send({ projectId, prompt: 'A habit tracker' });
  expect(await run.result).toMatchObject({ status: 'completed' });
  await refused.opened;
  await setImmediate();

  expect(errors).toEqual([]);
});
