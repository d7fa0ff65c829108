import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { BuildloopError, type SandboxProcess, type SpawnOptions } from '@buildloop/core';

/** Enough for npm to reach its registry, and none of the host's keys. */
const PASSED_ON = /^(PATH|HOME|NODE_EXTRA_CA_CERTS|npm_config_(registry|cafile)|(https?|no)_proxy)$/i;
const hostEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)));

/** Each live shell's tag, since `/proc` shows none for a process that is only just starting. */
const shells = new Map<number | undefined, string>();

/** Runs a command. All that it starts inherits a tag that begins with the sandbox's id, by which `killTagged` finds it. */
export async function runBash(
  id: string,
  cwd: string,
  command: string,
  options: SpawnOptions,
): Promise<SandboxProcess> {
  const tag = `${id}/${randomUUID()}`;
  const isServer = options.kind === 'server';
  const child = spawn('bash', ['-c', `exec 2>&1; ${command}`], {
    cwd,
    env: { ...hostEnv, ...(!isServer && { CI: 'true' }), ...options.env, FOLDER_SANDBOX: tag },
    stdio: [isServer ? 'pipe' : 'ignore', 'pipe', 'ignore'],
  });
  shells.set(child.pid, tag);
  child.once('exit', () => shells.delete(child.pid));
  child.stdout?.setEncoding('utf8').on('data', options.onOutput);
  await once(child, 'spawn').catch((cause) => {
    throw new BuildloopError('sandbox_unavailable', `Bash did not start: ${cause.message}`, { cause });
  });
  const exited = once(child, 'exit').then(
    ([code, signal]) => code ?? 128 + constants.signals[signal as NodeJS.Signals],
  );
  return { exited, kill: () => killTagged(tag) };
}

/** Ends the processes whose tag begins with `prefix`, by force after a second, and waits until they are gone. */
export async function killTagged(prefix: string): Promise<void> {
  for (let round = 0; ; round++) {
    const pids = await tagged(prefix);
    if (pids.length === 0) return;
    for (const pid of pids) {
      try {
        if (round === 0) process.kill(pid, 'SIGTERM');
        if (round >= 20) process.kill(pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    }
    await sleep(50);
  }
}

async function tagged(prefix: string): Promise<number[]> {
  const pids = (await readdir('/proc')).map(Number).filter(Boolean);
  const environments = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '')));
  return pids.filter(
    (pid, index) => shells.get(pid)?.startsWith(prefix) || environments[index]?.includes(`FOLDER_SANDBOX=${prefix}`),
  );
}
