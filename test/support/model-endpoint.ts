import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A stand-in for a provider's API on loopback, which answers each request with the next event stream, once it has that. */
export async function modelEndpoint(bodies: (string | Promise<string>)[]) {
  const requests: { messages: { role: string; content: unknown }[] }[] = [];
  const server = createServer(async (request, response) => {
    const body = await bodies[requests.push((await json(request)) as (typeof requests)[number]) - 1];
    response.writeHead(body ? 200 : 400, { 'content-type': 'text/event-stream' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
