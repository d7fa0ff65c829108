import type { Store } from '../ports/store.js';
import { blobChecks } from './store-conformance-blobs.js';
import { leaseChecks } from './store-conformance-leases.js';
import { logChecks } from './store-conformance-log.js';
import { projectChecks } from './store-conformance-projects.js';
import { siteChecks } from './store-conformance-sites.js';

/** One test case of a conformance suite. */
export interface ConformanceCase {
  /** The name to pass to your test runner. */
  name: string;
  /** Runs the test case. Rejects if the adapter does not behave as its interface requires. */
  run(): Promise<void>;
}

/**
 * Returns the test cases that every `Store` must pass, for use with any test runner. Each case calls `createStore`,
 * which must return an empty store, and closes the store afterwards. The cases need real timers, and the store's clock
 * must be within a few minutes of the local clock.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import { memoryStore } from '@buildloop/core';
 * import { storeConformance } from '@buildloop/core/testing';
 *
 * for (const { name, run } of storeConformance(() => memoryStore())) test(name, run);
 * ```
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
