import assert from 'node:assert/strict';
import type { Lease, Store } from '../ports/store.js';
import { acquire, type Checks, create, eventually, HOUR_MS, logOf, note, race } from './store-conformance-fixtures.js';

const BRIEF_MS = 20;

/** A lease that has run out, and that nobody has taken over. */
async function expiredLease(store: Store, id: string): Promise<Lease> {
  await store.append(id, [], { dueAt: 0 });
  const lease = await acquire(store, id, BRIEF_MS);
  await eventually('a lease to run out', async () => (await store.dueProjects(10)).includes(id));
  return lease;
}

async function assertFenced(store: Store, lease: Lease): Promise<void> {
  const id = lease.projectId;
  const before = [await store.getProject(id), await logOf(store, id)];
  assert.equal(await store.renewLease(lease, HOUR_MS), false);
  // A lost lease is reported even where `ifSeq` fails too.
  for (const ifSeq of [undefined, 1_000]) {
    const append = store.append(id, [note('late')], { lease, ifSeq, activeRunId: 'late' });
    await assert.rejects(append, { name: 'BuildloopError', code: 'lease_lost' });
  }
  assert.deepEqual([await store.getProject(id), await logOf(store, id)], before);
}

export const leaseChecks: Checks = {
  async 'gives a free or expired lease to one of many'(store) {
    await create(store, 'a', 'b');
    await expiredLease(store, 'b');
    for (const id of ['a', 'b']) {
      const leases = (await race(store, () => store.acquireLease(id, HOUR_MS))).filter((lease) => lease !== undefined);
      assert.deepEqual(
        leases.map(({ projectId, tookOver }) => [projectId, tookOver]),
        [[id, id === 'b']],
      );
    }
  },

  async 'lets the holder append, and anyone who names no lease'(store) {
    await create(store, 'a');
    const lease = await acquire(store, 'a');
    assert.equal(await store.append('a', [note('holder')], { lease }), 1);
    assert.equal(await store.append('a', [note('anyone')]), 2);
    assert.equal(await store.append('a', [note('holder')], { lease, ifSeq: 1 }), undefined);
  },

  async 'fences out a holder that released its lease'(store) {
    await create(store, 'a');
    const first = await acquire(store, 'a');
    await store.releaseLease(first);
    await assertFenced(store, first);

    const second = await acquire(store, 'a');
    assert.ok(second.epoch > first.epoch);
    assert.equal(second.tookOver, false);
    await assertFenced(store, first);
  },

  async 'fences out a holder that was taken over, whose release then does nothing'(store) {
    await create(store, 'a');
    const first = await expiredLease(store, 'a');
    const second = await acquire(store, 'a');
    assert.ok(second.epoch > first.epoch);
    assert.equal(second.tookOver, true);
    await assertFenced(store, first);

    await store.releaseLease(first);
    assert.equal(await store.acquireLease('a', HOUR_MS), undefined);
    assert.equal(await store.append('a', [note('x')], { lease: second }), 1);
    await store.releaseLease(second);
    assert.equal((await acquire(store, 'a')).tookOver, false);
  },

  async 'lets no append of the old holder land after a takeover'(store) {
    await create(store, 'a');
    const lease = await expiredLease(store, 'a');
    const seen = await race(store, async (index) => {
      if (index !== 3) {
        await store.append('a', [note('old')], { lease }).catch((error) => assert.equal(error.code, 'lease_lost'));
        return undefined;
      }
      await acquire(store, 'a');
      return logOf(store, 'a');
    });
    assert.deepEqual(await logOf(store, 'a'), seen[3]);
  },

  async 'honours a lease that ran out until it is taken over'(store) {
    await create(store, 'a', 'b');
    const lease = await expiredLease(store, 'a');
    assert.equal(await store.append('a', [note('x')], { lease }), 1);
    assert.equal(await store.renewLease(lease, HOUR_MS), true);
    assert.equal(await store.acquireLease('a', HOUR_MS), undefined);

    await store.releaseLease(await expiredLease(store, 'b'));
    assert.equal((await acquire(store, 'b')).tookOver, false);
  },

  async 'counts a renewal from now'(store) {
    await create(store, 'a');
    assert.equal(await store.renewLease(await acquire(store, 'a'), BRIEF_MS), true);
    const next = await eventually('a lease to run out', () => store.acquireLease('a', HOUR_MS));
    assert.equal(next.tookOver, true);
  },

  async 'ends a lease with its project'(store) {
    await create(store, 'a');
    const lease = await acquire(store, 'a');
    await store.deleteProject('a', { ifSeq: 0 });
    assert.equal(await store.renewLease(lease, HOUR_MS), false);
    await store.releaseLease(lease);
    await assert.rejects(() => store.append('a', [note('x')], { lease }), { code: 'not_found' });
  },

  async 'does not let the lease of a deleted project fit a new one with its id'(store) {
    await create(store, 'a');
    const lease = await acquire(store, 'a');
    await store.deleteProject('a', { ifSeq: 0 });
    await create(store, 'a');
    await acquire(store, 'a');
    await assertFenced(store, lease);
  },

  async 'lists due projects, the longest due first'(store) {
    const now = Date.now();
    const dueAt = { a: now - HOUR_MS, b: 0, c: now - 2 * HOUR_MS, later: now + HOUR_MS, never: null, unset: undefined };
    for (const [id, time] of Object.entries(dueAt)) {
      await create(store, id);
      await store.append(id, [note('x')], { dueAt: time });
    }
    assert.deepEqual(await store.dueProjects(10), ['b', 'c', 'a']);
    assert.deepEqual(await store.dueProjects(2), ['b', 'c']);

    await store.append('b', [note('x')], { dueAt: null });
    await store.append('c', [note('x')]);
    assert.deepEqual(await store.dueProjects(10), ['c', 'a']);
  },

  async 'lists a project once its time has come'(store) {
    const { createdAt } = await store.createProject({ id: 'a', type: 'web' });
    await store.append('a', [note('x')], { dueAt: createdAt + 100 });
    await eventually('a project to come due', async () => (await store.dueProjects(10)).includes('a'));
  },

  async 'does not list a due project while it has a live lease'(store) {
    await create(store, 'a', 'b');
    await store.append('a', [note('x')], { dueAt: 0 });
    await store.append('b', [note('x')], { dueAt: 1 });
    const lease = await acquire(store, 'a');
    assert.deepEqual(await store.dueProjects(1), ['b']);
    await store.releaseLease(lease);
    assert.deepEqual(await store.dueProjects(1), ['a']);
  },
};
