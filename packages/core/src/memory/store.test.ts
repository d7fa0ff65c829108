import { afterEach, expect, it, vi } from 'vitest';
import { memoryStore } from './store.js';

const entry = { type: 'preview_stopped' };

async function storeWithProject() {
  const store = memoryStore();
  await store.createProject({ id: 'a', type: 'web' });
  return store;
}

afterEach(() => vi.useRealTimers());

it('appends only at the expected number, and keeps the first type', async () => {
  const store = await storeWithProject();
  expect(await store.append('a', [entry, entry], { ifSeq: 0, activeRunId: 'run' })).toBe(2);
  expect(await store.append('a', [entry], { ifSeq: 0, activeRunId: null })).toBeUndefined();
  expect(await store.createProject({ id: 'a', type: 'mobile' })).toMatchObject({
    type: 'web',
    seq: 2,
    activeRunId: 'run',
  });
  expect(await store.read('a', { after: 1, limit: 5 })).toEqual([{ ...entry, seq: 2 }]);
});

it('gives a lease to one holder, and fences out a holder that was replaced', async () => {
  vi.useFakeTimers();
  const store = await storeWithProject();
  const first = await store.acquireLease('a', 1_000);
  vi.advanceTimersByTime(900);
  expect(await store.renewLease(first, 1_000)).toBe(true);
  vi.advanceTimersByTime(900);
  expect(await store.acquireLease('a', 1_000)).toBeUndefined();

  vi.advanceTimersByTime(101);
  const second = await store.acquireLease('a', 1_000);
  await store.releaseLease(first);
  expect(await store.renewLease(first, 1_000)).toBe(false);
  await expect(store.append('a', [entry], { lease: first })).rejects.toMatchObject({ code: 'lease_lost' });
  expect(await store.append('a', [entry], { lease: second })).toBe(1);
});
