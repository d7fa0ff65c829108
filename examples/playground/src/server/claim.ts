import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@buildloop/core';

/** Short, since a start that follows a kill has to wait it out. */
export const LEASE_MS = 5_000;
const RETRY_MS = 250;
/** An empty project, whose lease stands for the whole store. The engine holds the real one's only during a run. */
export const CLAIM_ID = '.claim';

/** Keeps a second process from serving the same folders and asking the same questions. Returns how to let go. */
export async function claim(
  store: Store,
  subject: string,
  onWait: (status: string) => void,
): Promise<() => Promise<void>> {
  await store.createProject({ id: CLAIM_ID, type: 'web' });
  for (let waited = 0; waited <= LEASE_MS + RETRY_MS; waited += RETRY_MS) {
    const lease = await store.acquireLease(CLAIM_ID, LEASE_MS);
    if (lease) {
      const renewal = setInterval(() => store.renewLease(lease, LEASE_MS).catch(() => {}), LEASE_MS / 3).unref();
      return () => {
        clearInterval(renewal);
        // If this fails, the lease runs out by itself.
        return store.releaseLease(lease).catch(() => {});
      };
    }
    onWait('Checking whether the last npm start is still running');
    await sleep(RETRY_MS);
  }
  throw new Error(`Another npm start is busy with ${subject}. Quit that one first.`);
}
