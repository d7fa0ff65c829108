import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import type { SandboxProcess } from '@buildloop/core';
import { endProcesses, MARKER, signal } from './end-processes.js';
import type { Launch } from './isolation.js';
import { startWatchdog, type Watchdog } from './watchdog.js';

/** After the shell exits, how long to wait for the end of its output. A background child may never let it end. */
const DRAIN_MS = 100;
/** How often to look whether what a command left in the background has ended, since its id can then be reused. */
const GROUP_POLL_MS = 1_000;

export interface StartOptions {
  cwd: string;
  holdStdin: boolean;
  onOutput(text: string): void;
}

/** The processes of one sandbox. Each command gets its own process group, which is tracked until it is empty. */
export class ProcessSet {
  private readonly id = randomUUID();
  private readonly groups = new Map<ChildProcess, { leader: number; supervised: boolean }>();
  private started = 0;
  private watchdog?: Watchdog;

  async start(
    { file, args, env, supervised }: Launch,
    { cwd, holdStdin, onOutput }: StartOptions,
  ): Promise<SandboxProcess> {
    const marker = `${this.id}/${++this.started}/`;
    const child = spawn(file, args, {
      cwd,
      env: { ...env, [MARKER]: marker },
      stdio: [holdStdin ? 'pipe' : 'ignore', 'pipe', 'pipe', 'pipe'],
      detached: true,
    });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    this.track(child, { leader: child.pid, supervised });
    for (const output of [child.stdout, child.stderr]) output?.setEncoding('utf8').on('data', onOutput);

    const exited = exitCodeOf(child);
    const kill = async (): Promise<void> => {
      const group = this.groups.get(child);
      await endProcesses({ marker, groups: group ? [group] : [] });
      await exited;
    };
    return { exited, kill };
  }

  /** Ends all that has been started so far. */
  async stop(): Promise<void> {
    if (this.started === 0) return;
    const children = [...this.groups.keys()];
    await endProcesses({ marker: this.id, groups: [...this.groups.values()] });
    for (const child of children) {
      for (const stream of child.stdio) stream?.destroy();
      this.forget(child);
    }
    await this.watchdog?.release();
  }

  private track(child: ChildProcess, group: { leader: number; supervised: boolean }): void {
    this.groups.set(child, group);
    this.watchdog ??= startWatchdog(this.id);
    this.watchdog.watch(this.leaders());
    child.once('exit', async () => {
      while (this.groups.has(child) && signal(-group.leader, 0)) await sleep(GROUP_POLL_MS, undefined, { ref: false });
      this.forget(child);
    });
  }

  private forget(child: ChildProcess): void {
    if (this.groups.delete(child)) this.watchdog?.watch(this.leaders());
  }

  private leaders(): number[] {
    return [...this.groups.values()].map(({ leader }) => leader);
  }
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
