import { readdir, readFile, readlink, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { hasCode } from '@buildloop/sandbox-kit';
import type { Layout } from './layout.js';

const OWNER_FILE = 'owner';

/** A process id means something only on its own machine, and in its own container. */
async function whereIdsHold(): Promise<string> {
  return `${hostname()} ${await readlink('/proc/self/ns/pid').catch(() => '')}`;
}

/** Marks a sandbox that only this process can ever ask for. */
export async function markAsOwn({ base }: Layout): Promise<void> {
  await writeFile(join(base, OWNER_FILE), `${process.pid}\n${await whereIdsHold()}`);
}

/** The ids of the marked sandboxes whose process has ended. */
export async function* orphansIn(projects: string): AsyncGenerator<string> {
  const here = await whereIdsHold();
  for (const id of await readdir(projects).catch(() => [])) {
    const [pid, where] = (await readFile(join(projects, id, OWNER_FILE), 'utf8').catch(() => '')).split('\n');
    if (where === here && hasEnded(Number(pid))) yield id;
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}
