import type { Store } from '../ports/store.js';
import { blobChecks } from './store-conformance-blobs.js';
import { leaseChecks } from './store-conformance-leases.js';
import { logChecks } from './store-conformance-log.js';
import { projectChecks } from './store-conformance-projects.js';
import { siteChecks } from './store-conformance-sites.js';

export interface ConformanceCase {
  name: string;
  /** Rejects if the adapter breaks the contract. */
  run(): Promise<void>;
}

/**
 * The tests that every `Store` must pass, for any test runner. Each case calls `createStore` for an empty store, and
 * closes it. They need real timers, and a store whose clock is within a few minutes of this machine's.
 *
 * @example
 * for (const { name, run } of storeConformance(async () => myStore(await emptyDatabase()))) test(name, run);
 */
export function storeConformance(createStore: () => Store | Promise<Store>): ConformanceCase[] {
  return Object.entries({ ...projectChecks, ...logChecks, ...blobChecks, ...leaseChecks, ...siteChecks }).map(
    ([name, check]) => ({
      name,
      async run() {
        const store = await createStore();
        try {
          await check(store);
        } finally {
          await store.close();
        }
      },
    }),
  );
}
