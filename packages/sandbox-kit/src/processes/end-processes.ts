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
  const seen = new Set<string>();

  for (let ids = await findLive(targets, seen); ids.length > 0; ids = await findLive(targets, seen)) {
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

/** A dying process loses its environment before it closes its ports, so each match is kept in `seen` for the next look. */
async function findLive({ marker, groups }: Targets, seen: Set<string>): Promise<number[]> {
  const leaders = groups.map(({ leader }) => leader);
  if (process.platform !== 'linux') return leaders.map((leader) => -leader).filter((group) => signal(group, 0));

  const ids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  const matches = await mapLimited(ids, async (id) => {
    // A process may end at any moment, and another user's environment cannot be read.
    const read = (name: string): Promise<string> => readFile(`/proc/${id}/${name}`, 'latin1').catch(() => '');
    const { isOver, group, startTime } = parseStat(await read('stat'));
    if (isOver) return false;
    // An id alone could have passed to another program.
    const identity = `${id}@${startTime}`;
    if (seen.has(identity) || leaders.includes(group) || (await read('environ')).includes(`${MARKER}=${marker}`))
      seen.add(identity);
    return seen.has(identity);
  });
  return ids.filter((_, index) => matches[index]);
}

/** Reads `/proc/<id>/stat`, whose fields are in proc_pid_stat(5). */
function parseStat(stat: string): { isOver: boolean; group: number; startTime?: string } {
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, group, threads, startTime] = [0, 2, 17, 19].map((index) => fields[index]);
  // The main thread can be a zombie while another still holds the process's files.
  return { isOver: !state || (state === 'Z' && Number(threads) <= 1), group: Number(group), startTime };
}
