import { randomInt } from 'node:crypto';
import type Docker from 'dockerode';
import { inTime, reasonOf } from './engine.js';

/** The range that Docker itself picks from. */
const PORTS = { first: 32_768, count: 28_232 };
const NUMBER_LABEL = 'buildloop.port-number';
const OWNER_LABEL = 'buildloop.port-owner';
/** More than are claimed while one process is between its list and its claim. */
const MARKERS_KEPT = 20;
const MAX_ATTEMPTS = 20;
const TAKEN = /port is already allocated|address already in use|ports are not available/i;

/**
 * Calls `start` with the next port in turn, or an old address would show a new app. Docker's own count starts again
 * with its engine, so this one is kept in the labels of empty volumes, which every node sees.
 */
export async function withNextPort(docker: Docker, id: string, start: (port: number) => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(PORTS.first + ((await claimNumber(docker, id)) % PORTS.count));
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !TAKEN.test(reasonOf(error))) throw error;
    }
  }
}

async function claimNumber(docker: Docker, id: string): Promise<number> {
  const nameOf = (number: number): string => `buildloop-port-${number}`;
  const { Volumes } = await inTime((deadline) =>
    docker.listVolumes({ filters: { label: [NUMBER_LABEL] }, ...deadline }),
  );
  const numbers = (Volumes ?? []).map(({ Labels }) => Number(Labels[NUMBER_LABEL])).sort((a, b) => b - a);
  // Another process may remove one first.
  for (const old of numbers.slice(MARKERS_KEPT))
    await inTime((deadline) => docker.getVolume(nameOf(old)).remove(deadline)).catch(() => {});
  for (let number = (numbers[0] ?? randomInt(PORTS.count)) + 1; ; number++) {
    const volume = { Name: nameOf(number), Labels: { [NUMBER_LABEL]: `${number}`, [OWNER_LABEL]: id } };
    // Creating a volume that exists leaves its labels as they were.
    await inTime((deadline) => docker.createVolume({ ...volume, ...deadline }));
    const { Labels } = await inTime((deadline) => docker.getVolume(volume.Name).inspect(deadline));
    if (Labels[OWNER_LABEL] === id) return number;
  }
}
