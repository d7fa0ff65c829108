import { createServer } from 'node:http2';
import { connect } from 'node:net';
import { Duplex, pipeline, type Readable, type Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** `main.ts`, bundled by the build. */
declare const TUNNEL_PROGRAM: string;

/** Well over what a preview and its checks use. Generated code can open these too. */
const MAX_CONNECTIONS = 100;
const REOPEN_MS = 1_000;

/** A program in a sandbox's network. It ends when its input does. */
export interface TunnelEnd {
  input: Writable;
  output: Readable;
  ended: Promise<unknown>;
}

/** Puts ports of the engine's loopback on a sandbox's own, through the input and output of a program that runs there. */
export class Tunnels {
  private readonly startNode: (args: string[]) => Promise<TunnelEnd>;
  private readonly open = new Map<number, Promise<TunnelEnd>>();
  private isClosed = false;

  constructor(startNode: Tunnels['startNode']) {
    this.startNode = startNode;
  }

  /** One that ends by itself, as when it is killed, is opened again. */
  async add(port: number): Promise<void> {
    if (this.open.has(port) || this.isClosed) return;
    const starting = this.startNode(['--eval', TUNNEL_PROGRAM, '--', String(port)]);
    this.open.set(port, starting);
    const end = await starting.catch((error: unknown) => {
      this.open.delete(port);
      throw error;
    });
    serve(end, port);
    void end.ended
      .then(() => sleep(REOPEN_MS, undefined, { ref: false }))
      .then(() => this.open.delete(port))
      .then(() => this.add(port))
      .catch(() => {});
  }

  close(): void {
    this.isClosed = true;
    for (const starting of this.open.values()) starting.then(({ input }) => input.destroy()).catch(() => {});
  }
}

/** HTTP/2 keeps the connections apart, and each within its window. Whatever they ask for, they lead to that one port. */
function serve({ input, output, ended }: TunnelEnd, port: number): void {
  const close = (): unknown => input.destroy();
  const link = Duplex.from({ readable: output, writable: input }).on('error', close);
  const server = createServer({ settings: { maxConcurrentStreams: MAX_CONNECTIONS } });
  server.on('stream', (stream) => {
    if (!stream.destroyed) stream.respond();
    pipeline(stream, connect({ port, host: '127.0.0.1', noDelay: true }), stream, () => {});
  });
  server.on('session', (session) => session.on('close', close));
  server.emit('connection', link);
  void ended.then(() => link.destroy());
}
