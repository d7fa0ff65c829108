import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';

export const DEFAULT_PORT = 4180;
const PORTS_TO_TRY = 20;
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

/** Listens on the given port, or with none on the first free one from the default up. Resolves with the port. */
export async function listen(server: Server, given?: number): Promise<number> {
  const ports =
    given === undefined ? Array.from({ length: PORTS_TO_TRY }, (_, index) => DEFAULT_PORT + index) : [given];
  for (const port of ports) {
    try {
      return await listenOnLoopback(server, port);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
      await once(server.close(), 'close');
    }
  }
  throw new Error(`Port ${ports[0]} is in use. Pass another with --port.`);
}

/** A browser tries ::1 first for a name in `.localhost`. Left free, generated code could listen there and pose as the page. */
async function listenOnLoopback(server: Server, wanted: number): Promise<number> {
  await once(server.listen(wanted, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const twin = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => server.emit('connection', socket));
  server.once('close', () => twin.close());
  await once(twin.listen(port, '::1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (!NO_IPV6.includes(error.code ?? '')) throw error;
  });
  return port;
}
