import { spawn } from 'node:child_process';
import { randomInt, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { access, type FileHandle, open, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../processes/isolation.js';

/** Another process may be about to say where it has the mount, or to let go of it. */
const JOIN = { attempts: 20, pauseMs: 50 };

/**
 * Runs in new namespaces, with the lock on descriptor 3. Whoever has the mount shares that lock, so it can be had alone
 * only while there is none. Without `volatile`, each unmount would wait for the whole disk to be flushed. The kernel
 * makes its work folders unreadable, and their owner could then not delete them.
 */
const MOUNT = `
flock -xn 3 || { flock -s 3; echo taken; exit; }
if [ -e work ]; then chmod -R u+rwx work; rm -rf work holders; fi
mkdir work holders
mount -n -t overlay -o lowerdir=lower,upperdir=upper,workdir=work,userxattr,volatile overlay "$1"
chmod -R u+rwx work
flock -s 3
echo mounted
read -r released`;

/** A mount's user namespace, its mount namespace, and the root folder as seen from there. */
type Handles = [user: FileHandle, mounts: FileHandle, root: FileHandle];

/** A hold on an overlay. It is open descriptors and no process, so it cannot outlive this one. */
export interface Mount {
  /** The command that a process is started through, to see it. */
  prefix: string[];
  /** Where this process finds a real path of the host's, with the overlay in place. */
  pathTo(path: string): string;
  release(): Promise<void>;
}

/**
 * Mounts `upper` over `lower`, both in the folder `layer`, at `target`. Only holders see it, and it takes no privilege.
 * The kernel leaves two mounts of one upper folder undefined, so one that any process already has is joined.
 */
export async function mountOverlay(layer: string, target: string): Promise<Mount> {
  for (let attempt = 0; attempt < JOIN.attempts; attempt++) {
    const lock = await open(join(layer, 'lock'), 'a');
    let handles: Handles | undefined;
    try {
      handles = (await mountIfFree(layer, target, lock)) ?? (await joinHolder(layer));
      if (handles) return await hold(layer, handles, lock);
    } catch (error) {
      await closeAll([...(handles ?? []), lock]);
      throw error;
    }
    await lock.close();
    await sleep(randomInt(2 * JOIN.pauseMs));
  }
  throw Object.assign(
    new Error('The overlay is already mounted by another process, which this process cannot access.'),
    { code: 'EBUSY' },
  );
}

async function mountIfFree(layer: string, target: string, lock: FileHandle): Promise<Handles | undefined> {
  const namespaces = '--user --map-root-user --mount --propagation slave'.split(' ');
  const shell = spawn(findProgram('unshare') ?? 'unshare', [...namespaces, '/bin/sh', '-ec', MOUNT, 'sh', target], {
    cwd: layer,
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'pipe', 'pipe', lock.fd],
  });
  let complaint = '';
  shell.stderr?.on('data', (text) => {
    complaint += text;
  });
  const ended = once(shell, 'close');
  try {
    const said = String(await Promise.race([once(shell.stdout as NodeJS.ReadableStream, 'data'), ended]));
    if (said === 'taken\n') return undefined;
    if (said !== 'mounted\n') throw new Error(`Cannot mount an overlay: ${complaint.trim()}`);
    return await openAll(['ns/user', 'ns/mnt', 'root'].map((name) => `/proc/${shell.pid}/${name}`));
  } finally {
    shell.stdin?.destroy();
    await ended.catch(() => {});
  }
}

async function joinHolder(layer: string): Promise<Handles | undefined> {
  for (const name of await readdir(join(layer, 'holders'))) {
    const record = join(layer, 'holders', name);
    let handles: Handles | undefined;
    try {
      const { paths, namespace } = JSON.parse(await readFile(record, 'utf8'));
      // A holder that was killed leaves its record, and its id can pass to another process.
      if ((await stat(paths[1])).ino !== namespace) continue;
      handles = await openAll(paths);
      // One that lets go removes it first, so until then its descriptors were these.
      await access(record);
      return handles;
    } catch {
      await closeAll(handles ?? []);
    }
  }
  return undefined;
}

async function hold(layer: string, handles: Handles, lock: FileHandle): Promise<Mount> {
  const [, mounts, root] = handles;
  const paths = handles.map(({ fd }) => `/proc/${process.pid}/fd/${fd}`);
  const record = join(layer, 'holders', randomUUID());
  await writeFile(record, JSON.stringify({ paths, namespace: (await mounts.stat()).ino }));
  return {
    prefix: [
      findProgram('nsenter') ?? 'nsenter',
      `--user=${paths[0]}`,
      `--mount=${paths[1]}`,
      '--preserve-credentials',
    ],
    pathTo: (path) => `/proc/self/fd/${root.fd}${path}`,
    async release() {
      await rm(record, { force: true }).catch(() => {});
      await closeAll([...handles, lock]);
    },
  };
}

async function openAll(paths: string[]): Promise<Handles> {
  const handles: FileHandle[] = [];
  try {
    for (const path of paths) handles.push(await open(path));
    return handles as Handles;
  } catch (error) {
    await closeAll(handles);
    throw error;
  }
}

/** In order, so that a lock outlasts what it guards. */
async function closeAll(handles: FileHandle[]): Promise<void> {
  for (const handle of handles) await handle.close();
}
