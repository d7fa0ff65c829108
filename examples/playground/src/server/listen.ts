import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export const DEFAULT_PORT = 4180;
const PORTS_TO_TRY = 20;

/** Not `localhost`: a browser may take that for ::1, where generated code is free to listen on the same port. */
export const LOOPBACK = '127.0.0.1';

/** Listens on the given port, or with none on the first free one from the default up. Resolves with the port. */
export async function listen(server: Server, given?: number): Promise<number> {
  const ports =
    given === undefined ? Array.from({ length: PORTS_TO_TRY }, (_, index) => DEFAULT_PORT + index) : [given];
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Error(`Port ${ports[0]} is in use. Pass another with --port.`);
}
