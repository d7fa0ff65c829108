import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { BuildloopError, type Orchestrator } from '@buildloop/core';
import { nodeListener } from './http/node-listener.js';
import { createRoutes } from './http/routes.js';
import { type HandlerOptions, settingsFrom } from './options.js';
import { Service } from './service.js';
import { Upgrades } from './websocket/upgrade.js';

/**
 * The request handler that `createHandler()` returns. Its methods do not use `this`, so you can pass them as callbacks.
 */
export interface Handler {
  /**
   * Handles a standard `Request`, for frameworks such as Hono and Next.js. This method serves every route except the
   * WebSocket, and does not serve previews.
   */
  fetch(request: Request): Promise<Response>;
  /**
   * Handles a Node request, for `http.createServer` and Express. This method also serves previews. If `next` is passed,
   * `next` is called for other requests outside `basePath`.
   */
  listener(request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  /**
   * Handles a Node server's `upgrade` event. This method serves the handler's WebSocket and the hot reloading of
   * previews.
   */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /**
   * Ends the handler's streams and WebSockets, and closes its preview proxy. Runs continue, and the orchestrator stays
   * open.
   */
  close(): Promise<void>;
}

/**
 * Creates a handler that serves an orchestrator over HTTP, server-sent events and WebSocket.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { createServer } from 'node:http';
 * import { createHandler } from '@buildloop/server';
 *
 * const handler = createHandler(builder, { authorize });
 * createServer(handler.listener).on('upgrade', handler.upgrade).listen(3000, '127.0.0.1');
 * ```
 */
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
