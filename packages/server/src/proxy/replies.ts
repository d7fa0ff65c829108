import { type OutgoingHttpHeaders, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';

/** Sends an answer of the proxy's own, which nothing may cache. */
export function reply(
  response: ServerResponse,
  status: number,
  { type, body }: { type: string; body: string },
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'content-length': Buffer.byteLength(body),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...headers,
  });
  response.end(body);
}

/** Answers with a status and its name, and nothing else unless there is a `why`. */
export function refuse(response: ServerResponse, status: number, headers: OutgoingHttpHeaders = {}, why = ''): void {
  // Otherwise Node would read the rest of a body that nobody wants.
  const closing = !response.req.complete && hasBody(response.req.headers) && { connection: 'close' };
  reply(response, status, { type: 'text/plain', body: `${STATUS_CODES[status]}\n${why}` }, { ...headers, ...closing });
}

/** The same, for a request that wanted a WebSocket. */
export function refuseUpgrade(socket: Duplex, status: number): void {
  if (!socket.writable) return;
  const answer = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  socket.end(answer, () => socket.destroy());
}

/** Whether a request with these headers has a body. */
export function hasBody(headers: NodeJS.Dict<unknown>): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}
