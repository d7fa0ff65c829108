import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type RequestListener,
  request,
  type Server,
} from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Orchestrator } from '@buildloop/core';
import { onTestFinished } from 'vitest';
import { createPreviewProxy, type PreviewProxyOptions } from '../src/preview/preview-proxy.js';

/** A server on loopback for the rest of the test. `stop` ends its WebSockets too. */
export async function listen(listener?: RequestListener) {
  const server: Server = createServer(listener);
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  function stop(): void {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(stop);
  return { server, port, url: `http://127.0.0.1:${port}`, sockets, stop };
}

/** A builder's proxy at `*.localhost`, on a port of its own. */
export async function serveProxy(builder: Orchestrator, options: Partial<PreviewProxyOptions> = {}) {
  const { server, port } = await listen();
  const errors: unknown[] = [];
  const proxy = createPreviewProxy(builder, {
    url: `http://*.localhost:${port}`,
    onError: (error) => errors.push(error),
    ...options,
  });
  server.on('request', proxy.listener).on('upgrade', proxy.upgrade);
  onTestFinished(() => proxy.close());
  return { proxy, server, port, errors };
}

export interface Asked {
  method?: string;
  headers?: OutgoingHttpHeaders;
  body?: string;
}

/** Sends a request to a port on loopback, with any Host header, and gives the answer with its body unread. */
export function begin(port: number, path: string, { body, ...rest }: Asked = {}): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, agent: false, ...rest }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** The same, with the body read. */
export async function ask(port: number, path: string, asked?: Asked) {
  const answer = await begin(port, path, asked);
  const bytes = await buffer(answer);
  return { status: answer.statusCode, headers: answer.headers, bytes, text: bytes.toString() };
}
