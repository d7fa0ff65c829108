import { createServer } from 'node:http2';
import { connect } from 'node:net';
import { Duplex, pipeline, type Readable, type Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** `main.ts`, bundled by the build. */
declare const TUNNEL_PROGRAM: string;

/** Well over what a preview and its checks use. Generated code can open these too. */
const MAX_CONNECTIONS = 100;
const REOPEN_MS = 1_000;
/** Generated code could stop the program, and must not hold up the engine by that. */
const START_MS = 15_000;

/** A program in a sandbox's network. It ends when its input does. */
export interface TunnelEnd {
  input: Writable;
  output: Readable;
  ended: Promise<unknown>;
}

interface OpenTunnel {
  input: Writable;
  listening: Promise<unknown>;
}

/** Puts ports of the engine's loopback on a sandbox's own, through the input and output of a program that runs there. */
export class Tunnels {
  private readonly startNode: (args: string[]) => Promise<TunnelEnd>;
  private readonly open = new Map<number, Promise<OpenTunnel>>();
  private isClosed = false;

  constructor(startNode: Tunnels['startNode']) {
    this.startNode = startNode;
  }

  /** Resolves once the port takes connections, since a server may connect as it starts. One that is killed is opened again. */
  async add(port: number): Promise<void> {
    if (this.isClosed) return;
    if (!this.open.has(port)) this.open.set(port, this.start(port));
    await (await this.open.get(port))?.listening;
  }

  private async start(port: number): Promise<OpenTunnel> {
    const end = await this.startNode(['--eval', TUNNEL_PROGRAM, '--', String(port)]).catch((error: unknown) => {
      this.open.delete(port);
      throw error;
    });
    void end.ended
      .then(() => sleep(REOPEN_MS, undefined, { ref: false }))
      .then(() => this.open.delete(port))
      .then(() => this.add(port))
      .catch(() => {});
    const listening = Promise.race([serve(end, port), end.ended, sleep(START_MS, undefined, { ref: false })]);
    return { input: end.input, listening };
  }

  close(): void {
    this.isClosed = true;
    for (const starting of this.open.values()) starting.then(({ input }) => input.destroy()).catch(() => {});
  }
}

/**
 * HTTP/2 keeps the connections apart, and each within its window. Whatever they ask for, they lead to that one port.
 * It resolves at the program's ping, which says that it listens.
 */
function serve({ input, output, ended }: TunnelEnd, port: number): Promise<unknown> {
  const close = (): unknown => input.destroy();
  const link = Duplex.from({ readable: output, writable: input }).on('error', close);
  const server = createServer({ settings: { maxConcurrentStreams: MAX_CONNECTIONS } });
  server.on('stream', (stream) => {
    if (!stream.destroyed) stream.respond();
    pipeline(stream, connect({ port, host: '127.0.0.1', noDelay: true }), stream, () => {});
  });
  const pinged = new Promise((resolve) =>
    server.on('session', (session) => session.on('close', close).on('ping', resolve)),
  );
  server.emit('connection', link);
  void ended.then(() => link.destroy());
  return pinged;
}
