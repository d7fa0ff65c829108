import type { Socket } from 'node:net';
import { PassThrough, type Writable } from 'node:stream';
import type { Guest } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { inTime } from './engine.js';

const KEPT_ERROR_CHARS = 2_000;
/** dockerode recurses twice for each frame that it is given at once, so a whole read of tiny ones overflows the stack. */
const SLICE_BYTES = 16_384;

/** Starts a program in a container, with no terminal. What is written to the socket is its input. */
export async function attach(
  container: Docker.Container,
  { user, command }: { user: string; command: string[] },
  stdout: Writable,
  stderr: Writable,
): Promise<{ socket: Socket; closed: Promise<unknown> }> {
  const streams = { AttachStdin: true, AttachStdout: true, AttachStderr: true };
  const created = await inTime((deadline) => container.exec({ Cmd: command, User: user, ...streams, ...deadline }));
  const socket = (await inTime((deadline) => created.start({ hijack: true, stdin: true, ...deadline }))) as Socket;
  const frames = new PassThrough();
  socket.on('data', (bytes: Buffer) => {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) frames.write(bytes.subarray(at, at + SLICE_BYTES));
  });
  container.modem.demuxStream(frames, stdout, stderr);
  const closed = new Promise((resolve) => socket.on('error', resolve).on('end', resolve).on('close', resolve));
  return { socket, closed };
}

/** The same for a program that speaks text. `ended` gives its standard error. */
export async function exec(
  container: Docker.Container,
  { onOutput, ...program }: { user: string; command: string[]; onOutput(text: string): void },
): Promise<Required<Guest>> {
  let errors = '';
  const decoding = (listener: (text: string) => void): PassThrough =>
    new PassThrough({ encoding: 'utf8' }).on('data', listener);
  const keepErrors = decoding((text) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARS);
  });
  const { socket, closed } = await attach(container, program, decoding(onOutput), keepErrors);
  return {
    // A turn later, the decoders have passed on the last frames.
    ended: closed.then(() => new Promise(setImmediate)).then(() => errors),
    write: (text) => void socket.write(text),
    close: () => void socket.destroy(),
  };
}
