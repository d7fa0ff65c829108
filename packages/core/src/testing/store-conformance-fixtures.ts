import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease, Store, StoredBlob } from '../ports/store.js';
import type { Entry, EntryBody } from '../protocol/events.js';

/** By name. Each gets an empty store. */
export type Checks = Record<string, (store: Store) => Promise<void>>;

/** Longer than any test, and than any fair difference between two clocks. */
export const HOUR_MS = 3_600_000;
/** How many callers race. */
export const RIVALS = 12;
const PATIENCE_MS = 20_000;

export const note = (prompt: string): EntryBody => ({ type: 'user_message', prompt });
export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));
export const logOf = (store: Store, id: string): Promise<Entry[]> => store.read(id, { after: 0, limit: 100_000 });

export function blob(content: string | Uint8Array): StoredBlob {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return { hash: createHash('sha256').update(bytes).digest('hex'), bytes };
}

export async function create(store: Store, ...ids: string[]): Promise<void> {
  for (const id of ids) await store.createProject({ id, type: 'web' });
}

export async function acquire(store: Store, id: string, ttlMs: number = HOUR_MS): Promise<Lease> {
  const lease = await store.acquireLease(id, ttlMs);
  assert.ok(lease, `The lease of "${id}" should have been free.`);
  return lease;
}

/** Starts all the callers at once, and gives their results. */
export async function race<T>(store: Store, call: (index: number) => Promise<T>): Promise<T[]> {
  // A pool with one open connection would let the first caller finish while the others connect.
  await Promise.all(times(RIVALS, () => store.getProject('a')));
  return Promise.all(times(RIVALS, call));
}

/** Time is only ever waited for, so that a slow machine cannot fail a check. */
export async function eventually<T>(what: string, attempt: () => Promise<T | undefined | false>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (true) {
    const result = await attempt();
    if (result) return result;
    assert.ok(Date.now() < deadline, `Gave up waiting for ${what}.`);
    await sleep(5);
  }
}

/** Asserts that the project holds exactly these bytes. A diff of large arrays would take minutes. */
export async function assertHolds(store: Store, id: string, blobs: StoredBlob[]): Promise<void> {
  const hashes = blobs.map(({ hash }) => hash);
  const found = await store.getBlobs(id, hashes);
  assert.deepEqual(
    found.map((bytes) => bytes && blob(bytes).hash),
    hashes,
  );
}
