import { randomInt } from 'node:crypto';
import { BuildloopError } from '@buildloop/core';
import type Docker from 'dockerode';
import { inTime, LABEL, reasonOf, unless } from './engine.js';

const PREFIX = 29;
/** Enough for a range that is nine tenths full. */
const MAX_ATTEMPTS = 100;

/** Makes a sandbox's own network. Docker's pools hold only about 30, and others need those, so it is cut from `range`. */
export async function createNetwork(docker: Docker, id: string, range: string): Promise<void> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      const IPAM = { Driver: 'default', Config: [{ Subnet: randomSubnet(range) }] };
      const network = { Name: id, Driver: 'bridge', Labels: { [LABEL]: id }, IPAM };
      await inTime((deadline) => docker.createNetwork({ ...network, ...deadline }));
      return;
    } catch (error) {
      if (!/overlap/i.test(reasonOf(error))) throw error;
    }
  }
  const message = `The range ${range} is full, or another Docker network uses it. Give dockerSandbox() another \`subnet\`.`;
  throw new BuildloopError('sandbox_unavailable', message, { retryable: true });
}

/** One that its container has not yet left is for the reaper. */
export async function removeNetwork(docker: Docker, id: string): Promise<void> {
  await inTime((deadline) => docker.getNetwork(id).remove(deadline)).catch(unless(403, 404, 409));
}

function randomSubnet(range: string): string {
  const [address = '', prefix] = range.split('/');
  const [rangeSize, size] = [2 ** (32 - Number(prefix)), 2 ** (32 - PREFIX)];
  const bytes = Buffer.from(address.split('.').map(Number));
  const start = bytes.readUInt32BE() - (bytes.readUInt32BE() % rangeSize);
  bytes.writeUInt32BE(start + randomInt(rangeSize / size) * size);
  return `${bytes.join('.')}/${PREFIX}`;
}
