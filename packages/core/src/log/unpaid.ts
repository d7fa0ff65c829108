import type { EntryBody, EventOf } from '../protocol/events.js';
import { copyJson } from '../text/map-strings.js';

const RETRY_MS = { first: 10_000, most: 86_400_000 };

/** The model calls that a gate has yet to charge for, by `usageId`, oldest first. */
export type Unpaid = Map<string, { entry: EventOf<'usage'>; failures: number }>;

export function applyToUnpaid(unpaid: Unpaid, entry: EntryBody): void {
  if (entry.type === 'usage' && entry.chargeable)
    unpaid.set(entry.usageId, { entry: copyJson(entry as EventOf<'usage'>), failures: 0 });
  if (entry.type === 'usage_charged') unpaid.delete(entry.usageId);
  if (entry.type !== 'charge_failed') return;
  const debt = unpaid.get(entry.usageId);
  if (debt) debt.failures++;
}

/** When a project with no run next needs a worker. The waits double, so that a charge that always fails costs little. */
export function nextChargeAt([oldest]: Iterable<{ failures: number }>): number | null {
  return oldest ? Date.now() + Math.min(RETRY_MS.first * 2 ** oldest.failures, RETRY_MS.most) : null;
}
