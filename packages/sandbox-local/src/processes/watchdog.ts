import { spawn } from 'node:child_process';
import { once } from 'node:events';

// Each line lists the live process groups. Input ends when the host does, however it dies.
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

export interface Watchdog {
  watch(groups: number[]): void;
  release(): Promise<void>;
}

/** A shell that ends the given process groups if the host dies without closing the sandbox. */
export function startWatchdog(): Watchdog {
  const shell = spawn('/bin/sh', ['-c', SCRIPT], { env: {}, stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  // If something has ended the watchdog, the sandbox still works.
  const ended = once(shell, 'exit').catch(() => {});
  shell.stdin.on('error', () => {});
  return {
    watch: (groups) => void shell.stdin.write(`${groups.join(' ')}\n`),
    async release() {
      shell.stdin.end();
      await ended;
    },
  };
}
