import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';

/**
 * Has the server take a request again, as if it had offered no upgrade. Java's client and `curl --http2` offer HTTP/2
 * on plain requests, and Node gives all offers to an `upgrade` listener once there is one.
 */
export function declineUpgrade(server: Server, incoming: IncomingMessage, socket: Duplex, head: Buffer): void {
  const { method, url, httpVersion, headersDistinct } = incoming;
  const { upgrade: _offer, ...headers } = headersDistinct;
  const lines = Object.entries(headers).flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  const again = [`${method} ${url} HTTP/${httpVersion}`, ...lines, '', ''].join('\r\n');
  socket.unshift(Buffer.concat([Buffer.from(again, 'latin1'), head]));
  server.emit('encrypted' in socket ? 'secureConnection' : 'connection', socket);
}
