import { expect, it } from 'vitest';
import type { Store } from '../ports/store.js';
import { storeConformance } from '../testing/store-conformance.js';
import { memoryStore } from './store.js';

for (const { name, run } of storeConformance(memoryStore)) it(name, run);

it('gives a project another createdAt than the deleted one of its id, however soon it follows', async () => {
  const store = memoryStore();
  const times = new Set<number>();
  for (let round = 0; round < 100; round++) {
    times.add((await store.createProject({ id: 'app', type: 'web' })).createdAt);
    await store.deleteProject('app', { ifSeq: 0 });
  }
  expect(times.size).toBe(100);
  expect((await store.createProject({ id: 'other', type: 'web' })).createdAt).toBeLessThanOrEqual(Date.now());
});

const faults: Record<string, (store: Store) => Partial<Store>> = {
  'fences out a holder that released its lease': (store) => ({
    append: (id, entries, options) => store.append(id, entries, { ...options, lease: undefined }),
  }),
  'lets one of many append at a number': (store) => ({
    async append(id, entries, { ifSeq, ...options } = {}) {
      return (await store.getProject(id))?.seq === ifSeq ? store.append(id, entries, options) : undefined;
    },
  }),
  'appends nothing if one entry cannot be stored': (store) => ({
    async append(id, entries) {
      for (const entry of entries) await store.append(id, [entry]);
      return (await store.getProject(id))?.seq;
    },
  }),
  'shares only the blobs named, and none if the source lacks one': (store) => ({
    async shareBlobs(from, to, hashes) {
      for (const hash of hashes) await store.shareBlobs(from, to, [hash]);
    },
  }),
};

it.each(Object.keys(faults))('the suite catches a faulty store in "%s"', async (name) => {
  const store = memoryStore();
  const cases = storeConformance(() => ({ ...store, ...faults[name](store) }));
  await expect(cases.find((one) => one.name === name).run()).rejects.toMatchObject({ code: 'ERR_ASSERTION' });
});
