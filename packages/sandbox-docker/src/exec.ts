import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import type { Guest } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { inTime } from './engine.js';

const KEPT_ERROR_CHARS = 2_000;
/** dockerode recurses twice for each frame that it is given at once, so a whole read of tiny ones overflows the stack. */
const SLICE_BYTES = 16_384;

/** Starts a program in a container, with no terminal and its input open. `ended` gives its standard error. */
export async function exec(
  container: Docker.Container,
  { user, command, onOutput }: { user: string; command: string[]; onOutput(text: string): void },
): Promise<Required<Guest>> {
  const streams = { AttachStdin: true, AttachStdout: true, AttachStderr: true };
  const created = await inTime((deadline) => container.exec({ Cmd: command, User: user, ...streams, ...deadline }));
  const socket = (await inTime((deadline) => created.start({ hijack: true, stdin: true, ...deadline }))) as Socket;

  let errors = '';
  const decoding = (listener: (text: string) => void): PassThrough =>
    new PassThrough({ encoding: 'utf8' }).on('data', listener);
  const frames = new PassThrough();
  socket.on('data', (bytes: Buffer) => {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) frames.write(bytes.subarray(at, at + SLICE_BYTES));
  });
  container.modem.demuxStream(
    frames,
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
