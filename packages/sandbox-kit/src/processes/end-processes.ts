import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { mapLimited } from '../files/map-limited.js';

/** Every process of a sandbox inherits this variable, which finds those that have left their process group. */
export const MARKER = 'BUILDLOOP_PROCESS';

/** How long a process has to tidy up after SIGTERM. */
const GRACE_MS = 1_000;
/** A process that is stuck in the kernel outlasts SIGKILL, and is not waited for beyond this. */
const GIVE_UP_MS = 10_000;
const POLL_MS = 15;

export interface Targets {
  /** The start of the marker's value. */
  marker: string;
  groups: { leader: number; supervised: boolean }[];
}

/** Returns whether the process, or with a negative id the group, was there. */
export function signal(id: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(id, name);
  } catch {
    return false;
  }
}

/** Asks the processes to end, then makes them, and waits until they have. */
export async function endProcesses(targets: Targets): Promise<void> {
  const supervisors = targets.groups.filter(({ supervised }) => supervised).map(({ leader }) => leader);
  const started = performance.now();
  const asked = new Set(supervisors);

  for (let ids = await findLive(targets); ids.length > 0; ids = await findLive(targets)) {
    const waited = performance.now() - started;
    if (waited > GIVE_UP_MS) return;
    for (const id of ids) {
      if (waited > GRACE_MS) signal(id, 'SIGKILL');
      else if (!asked.has(id)) signal(id, 'SIGTERM');
      asked.add(id);
    }
    await sleep(POLL_MS);
  }
}

async function findLive({ marker, groups }: Targets): Promise<number[]> {
  const leaders = groups.map(({ leader }) => leader);
  if (process.platform !== 'linux') return leaders.map((leader) => -leader).filter((group) => signal(group, 0));

  const ids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  const matches = await mapLimited(ids, async (id) => {
    // A process may end at any moment, and another user's environment cannot be read.
    const read = (name: string): Promise<string> => readFile(`/proc/${id}/${name}`, 'latin1').catch(() => '');
    const stat = await read('stat');
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!state || state === 'Z') return false;
    return leaders.includes(Number(group)) || (await read('environ')).includes(`${MARKER}=${marker}`);
  });
  return ids.filter((_, index) => matches[index]);
}
