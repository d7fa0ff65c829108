import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BuildloopError, type SandboxProcess } from '@buildloop/core';
import { endProcesses, type StartOptions, signal, startProcess } from '@buildloop/sandbox-kit';
import type { IsolatedLaunch } from './isolation.js';
import { startWatchdog, type Watchdog } from './watchdog.js';

/** How often to look whether what a command left in the background has ended, since its id can then be reused. */
const GROUP_POLL_MS = 1_000;

/** The processes of one sandbox. Each command gets its own process group, which is tracked until it is empty. */
export class ProcessSet {
  private readonly id = randomUUID();
  private readonly groups = new Map<ChildProcess, { leader: number; supervised: boolean }>();
  private started = 0;
  private isStopped = false;
  private watchdog?: Watchdog;

  async start(launch: IsolatedLaunch, options: StartOptions): Promise<SandboxProcess> {
    if (this.isStopped) throw new BuildloopError('closed', 'The sandbox is stopped. Connect to it again.');
    const marker = `${this.id}/${++this.started}/`;
    const { child, exited } = await startProcess(launch, { ...options, marker }, (leader, started) =>
      this.track(started, { leader, supervised: launch.supervised }),
    );
    const kill = async (): Promise<void> => {
      const group = this.groups.get(child);
      await endProcesses({ marker, groups: group ? [group] : [] });
      await exited;
    };
    return { exited, kill };
  }

  /** Ends all that has been started, and starts no more. */
  async stop(): Promise<void> {
    this.isStopped = true;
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
