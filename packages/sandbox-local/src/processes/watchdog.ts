import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { MARKER } from '@buildloop/sandbox-kit';

// Each line lists the live process groups. Input ends when the host does, however it dies.
const SCRIPT = `
while read -r line; do groups=$line; done
[ "$groups" = released ] && exit
for group in $groups; do kill -s KILL -- "-$group"; done
for file in $(grep -lsF "${MARKER}=$1" /proc/[0-9]*/environ); do id=\${file#/proc/}; kill -s KILL "\${id%/*}"; done`;

export interface Watchdog {
  watch(groups: number[]): void;
  release(): Promise<void>;
}

/** A shell that ends the given groups, and whatever has `marker`, if the host dies without closing the sandbox. */
export function startWatchdog(marker: string): Watchdog {
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'sh', marker], {
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  shell.unref();
  // If something has ended the watchdog, the sandbox still works.
  const ended = once(shell, 'exit').catch(() => {});
  shell.stdin.on('error', () => {});
  return {
    watch: (groups) => void shell.stdin.write(`${groups.join(' ')}\n`),
    async release() {
      shell.ref();
      shell.stdin.end('released\n');
      await ended;
    },
  };
}
