// A container cannot reach the host's loopback, on any engine. So a port there is carried in through a program's input and output.
import { createServer } from 'node:http2';
import { connect } from 'node:net';
import { Duplex, PassThrough, pipeline } from 'node:stream';
import type Docker from 'dockerode';
import { attach } from './exec.js';

/** `tunnel-main.ts`, bundled by the build. */
declare const TUNNEL_PROGRAM: string;

/** Well over what a preview and its checks use. Generated code can open these too. */
const MAX_CONNECTIONS = 100;

/** Resolves once it is open. It carries connections to that one port, until it ends or `signal` aborts. */
export async function openTunnel(
  container: Docker.Container,
  { user, port, signal }: { user: string; port: number; signal: AbortSignal },
): Promise<{ ended: Promise<unknown> }> {
  const output = new PassThrough();
  const command = ['node', '--eval', TUNNEL_PROGRAM, '--', String(port)];
  const { socket, closed } = await attach(container, { user, command }, output, new PassThrough().resume());
  const close = (): unknown => socket.destroy();
  const link = Duplex.from({ readable: output, writable: socket }).on('error', close);
  const server = createServer({ settings: { maxConcurrentStreams: MAX_CONNECTIONS } });
  server.on('stream', (stream) => {
    if (!stream.destroyed) stream.respond();
    pipeline(stream, connect({ port, host: '127.0.0.1', noDelay: true }), stream, () => {});
  });
  server.on('session', (session) => session.on('close', close));
  server.emit('connection', link);

  signal.addEventListener('abort', close);
  if (signal.aborted) close();
  const ended = closed.finally(() => {
    signal.removeEventListener('abort', close);
    link.destroy();
  });
  return { ended };
}
