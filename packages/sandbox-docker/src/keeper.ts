import type { Socket } from 'node:net';
import type Docker from 'dockerode';
import { inTime } from './engine.js';

/** Not the project's user, so generated code can neither stop the keeper nor give it more time. */
export const KEEPER_USER = '65534:65534';

const KEEPER = `
seconds=$1
while read -r -t "$seconds" line; do
  [[ $line =~ ^[0-9]+$ ]] && seconds=$line && echo "$seconds"
done`;

/**
 * A container's main process. Each number on its input is the seconds that it has left. When they run out it exits and
 * Docker removes the container, so none depends on a living engine to be removed.
 */
export function keeperCommand(ms: number): string[] {
  return ['bash', '--norc', '-c', KEEPER, 'keeper', secondsIn(ms)];
}

/** Resolves with whether the keeper has confirmed its new deadline. */
export async function tellKeeper(container: Docker.Container, ms: number): Promise<boolean> {
  const options = { stream: true, stdin: true, stdout: true, hijack: true };
  const socket = (await inTime((deadline) => container.attach({ ...options, ...deadline }))) as Socket;
  const confirmed = new Promise<boolean>((resolve) => {
    const fail = (): void => resolve(false);
    socket.on('error', fail).on('end', fail).on('close', fail);
    socket.once('data', () => resolve(true));
  });
  // dockerode sends its options as a body, which can reach the input. The first newline ends that line.
  socket.write(`\n${secondsIn(ms)}\n`);
  return inTime(() => confirmed).finally(() => socket.destroy());
}

function secondsIn(ms: number): string {
  return String(Math.min(Math.max(1, Math.ceil(ms / 1000)), 2 ** 31 - 1));
}
