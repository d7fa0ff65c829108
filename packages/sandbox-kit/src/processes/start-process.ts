import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { MARKER } from './end-processes.js';

/** After the shell exits, how long to wait for the end of its output. A background child may never let it end. */
const DRAIN_MS = 100;

/** How to start a process. It may write the command's exit code to descriptor 3, ahead of its own exit. */
export interface Launch {
  file: string;
  args: string[];
  env: Record<string, string | undefined>;
}

export interface StartOptions {
  cwd: string;
  holdStdin: boolean;
  onOutput(text: string): void;
}

/** Runs a command in Bash, with its two outputs joined so that they keep their order. With `waits`, it first reads a line from descriptor 3. */
export function plainShell(command: string, waits: boolean = false): Omit<Launch, 'env'> {
  return {
    file: '/bin/sh',
    args: ['-c', `${waits ? 'read -r go <&3 && ' : ''}exec bash --norc -c "$1" 2>&1 3>&-`, 'sh', command],
  };
}

/** Starts a process as the leader of a group of its own, with a marker that all of its descendants inherit. */
export async function startProcess(
  { file, args, env }: Launch,
  { cwd, holdStdin, onOutput, marker }: StartOptions & { marker: string },
  onStarted: (leader: number, child: ChildProcess) => void,
): Promise<{ child: ChildProcess; exited: Promise<number> }> {
  const child = spawn(file, args, {
    cwd,
    env: { ...env, [MARKER]: marker },
    stdio: [holdStdin ? 'pipe' : 'ignore', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  onStarted(child.pid, child);
  for (const output of [child.stdout, child.stderr]) output?.setEncoding('utf8').on('data', onOutput);
  return { child, exited: exitCodeOf(child) };
}

async function exitCodeOf(child: ChildProcess): Promise<number> {
  const outputEnded = new Promise((resolve) => child.once('close', resolve));
  const code = await new Promise<number>((resolve) => {
    (child.stdio[3] as Readable).on('data', (line) => resolve(Number.parseInt(line, 10))).on('error', () => {});
    child.once('exit', (code, name) => resolve(code ?? 128 + constants.signals[name ?? 'SIGKILL']));
  });
  // The extra tick reads what is waiting, if the timer was first only because the host was busy.
  await Promise.race([outputEnded, sleep(DRAIN_MS).then(() => nextTick())]);
  return code;
}
