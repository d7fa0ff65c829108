import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import type { Guest } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { inTime } from './engine.js';

const KEPT_ERROR_CHARS = 2_000;

/** Starts a program in a container, with no terminal and its input open. `ended` gives its standard error. */
export async function exec(
  container: Docker.Container,
  { user, command, onOutput }: { user: string; command: string[]; onOutput(text: string): void },
): Promise<Required<Guest>> {
  const streams = { AttachStdin: true, AttachStdout: true, AttachStderr: true };
  const created = await container.exec({ Cmd: command, User: user, ...streams, ...inTime() });
  // Its deadline is for the start alone: on the socket, it would cut off a dev server.
  const starting = new AbortController();
  const { abortSignal } = inTime();
  const giveUp = (): void => starting.abort();
  abortSignal.addEventListener('abort', giveUp);
  const socket = (await created
    .start({ hijack: true, stdin: true, abortSignal: starting.signal })
    .finally(() => abortSignal.removeEventListener('abort', giveUp))) as Socket;

  let errors = '';
  const decoding = (listener: (text: string) => void): PassThrough =>
    new PassThrough({ encoding: 'utf8' }).on('data', listener);
  container.modem.demuxStream(
    socket,
    decoding(onOutput),
    decoding((text) => {
      errors = (errors + text).slice(-KEPT_ERROR_CHARS);
    }),
  );
  const closed = new Promise((resolve) => socket.on('error', resolve).on('end', resolve).on('close', resolve));
  return {
    // A turn later, the decoders have passed on the last frames.
    ended: closed.then(() => new Promise(setImmediate)).then(() => errors),
    write: (text) => void socket.write(text),
    close: () => void socket.destroy(),
  };
}
