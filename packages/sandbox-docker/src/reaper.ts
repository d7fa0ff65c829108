import type Docker from 'dockerode';
import { inTime, LABEL } from './engine.js';

/** Anything younger may be in the middle of its creation, by any process. */
const GRACE_MS = 300_000;
export const REAP_INTERVAL_MS = 60_000;

/**
 * Removes what a dead engine has left, and a keeper cannot: networks with no container, containers that never started,
 * and the losing image of two that were prepared at once. It never rejects, since the next round tries again.
 */
export async function reap(docker: Docker, graceMs: number = GRACE_MS): Promise<void> {
  const filters = { label: [LABEL], until: [`${graceMs}ms`] };
  const dangling = { ...filters, dangling: ['true'] };
  await inTime((deadline) => docker.pruneContainers({ filters, ...deadline })).catch(() => {});
  await inTime((deadline) => docker.pruneNetworks({ filters, ...deadline })).catch(() => {});
  await inTime((deadline) => docker.pruneImages({ filters: dangling, ...deadline })).catch(() => {});
}
