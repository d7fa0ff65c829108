import { vi } from 'vitest';
import { memoryStore, Orchestrator } from '../src/index.js';
import { never } from './runs.js';
import { gate } from './tool-harness.js';

/** A store as one worker sees it. Once that worker is dead, none of its calls return. */
export function mortal(real, { atAppend = Number.POSITIVE_INFINITY, committed = false } = {}) {
  const death = gate();
  let [appends, dead] = [0, false];
  const kill = () => {
    dead = true;
    death.open();
    return never();
  };
  const guarded = ([name, method]) => [
    name,
    async (...args) => {
      if (dead) return never();
      if (name === 'append' && ++appends === atAppend) return committed ? method(...args).then(kill) : kill();
      return method(...args);
    },
  ];
  return { store: Object.fromEntries(Object.entries(real).map(guarded)), died: death.opened, kill };
}

/** A store whose live lease runs out when the test says so. */
export function storeWithExpiry() {
  const store = memoryStore();
  const acquire = vi.spyOn(store, 'acquireLease');
  const expire = async () => {
    for (const lease of await Promise.all(acquire.mock.results.map(({ value }) => value)))
      if (lease) await store.renewLease(lease, -1);
  };
  return { store, expire };
}

export const worker = (model, options) =>
  new Orchestrator({ models: { default: model }, leaseMs: 3_600_000, ...options });
