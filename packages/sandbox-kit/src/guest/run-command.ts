import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { plainShell, startProcess } from '../processes/start-process.js';
import type { Ending, Notice, SpawnRequest } from './protocol.js';

/** In cgroups of version 2 and of version 1. */
const MEMORY_EVENTS = ['/sys/fs/cgroup/memory.events', '/sys/fs/cgroup/memory/memory.oom_control'];

/** Runs a command to its end. The guest goes on draining what it left in the background. */
export async function runCommand(
  { command, env, marker, server }: SpawnRequest,
  directory: string,
  notify: (notice: Notice) => void,
): Promise<Ending> {
  // From an image, these would turn off file watching, and the install of devDependencies.
  const { CI: _ci, NODE_ENV: _mode, ...inherited } = process.env;
  const PATH = [dirname(process.execPath), `${directory}/node_modules/.bin`, process.env.PATH].join(':');
  const killsBefore = outOfMemoryKills();
  const { exited } = await startProcess(
    { ...plainShell(command, true), env: { ...inherited, PATH, ...env } },
    { cwd: directory, marker, holdStdin: Boolean(server), onOutput: (output) => notify({ output }) },
    (leader, { stdio }) => {
      // When memory runs out, the kernel is to end the command and not the guest.
      attempt(() => writeFileSync(`/proc/${leader}/oom_score_adj`, '500'));
      notify({ started: { marker, leader } });
      // Only now may it begin. If it ended this guest first, the engine would not know that it had run.
      (stdio[3] as Writable).write('\n');
    },
  );
  const code = await exited;
  return { code, outOfMemory: outOfMemoryKills() > killsBefore };
}

function outOfMemoryKills(): number {
  const events = MEMORY_EVENTS.map((path) => attempt(() => readFileSync(path, 'utf8'))).join('\n');
  return Number(/^oom_kill (\d+)/m.exec(events)?.[1] ?? 0);
}

/** For the kernel's files, which not every runtime has. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
