import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { BuildloopError, type Orchestrator } from '@buildloop/core';
import { nodeListener } from './http/node-listener.js';
import { createRoutes } from './http/routes.js';
import { type HandlerOptions, settingsFrom } from './options.js';
import { Service } from './service.js';
import { Upgrades } from './websocket/upgrade.js';

/** Its functions need no `this`, so each can be passed on by itself. */
export interface Handler {
  /** For Hono, Next.js and all else that speaks `Request` and `Response`. It serves all but the WebSocket and previews. */
  fetch(request: Request): Promise<Response>;
  /** For `http.createServer` and Express. It serves previews too, and calls `next` for paths that are not its own. */
  listener(request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  /** For a Node server's `upgrade` event: the WebSocket, and previews' hot reloading. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Ends its streams and sockets, and closes its preview proxy. Runs go on, and the orchestrator stays open. */
  close(): Promise<void>;
}

/** Serves an orchestrator over HTTP, SSE and WebSocket. */
export function createHandler(builder: Orchestrator, options: HandlerOptions): Handler {
  if (typeof builder?.send !== 'function')
    throw new BuildloopError('invalid_input', 'The first argument of createHandler() must be an Orchestrator.');
  const settings = settingsFrom(options);
  const service = new Service(builder, settings);
  const routes = createRoutes(service);
  const upgrades = new Upgrades(service);
  const fetch = async (request: Request): Promise<Response> => routes.fetch(request);

  return {
    fetch,
    listener: nodeListener(fetch, settings),
    upgrade: (request, socket, head) => upgrades.handle(request, socket, head),
    async close() {
      service.close();
      await Promise.all([upgrades.close(), settings.previews?.close()]);
    },
  };
}
