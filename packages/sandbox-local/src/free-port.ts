import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** `preferred` if nothing listens on it, or else a port that the system picks. */
export async function freePort(host: string, preferred = 0): Promise<number> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(preferred, host), 'listening');
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort(host);
  }
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
