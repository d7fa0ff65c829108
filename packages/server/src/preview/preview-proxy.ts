import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { BuildloopError, type Orchestrator } from '@buildloop/core';
import { refuse, refuseUpgrade } from '../proxy/replies.js';
import { Subdomains } from '../proxy/subdomains.js';
import { Forwarder } from './forwarder.js';
import { checkOptions, type PreviewProxyOptions } from './options.js';
import { serveOwnRoute } from './own-routes.js';
import { OWN_PREFIX } from './paths.js';
import { type Found, PreviewDirectory } from './preview-directory.js';
import { protectiveHeaders } from './response-headers.js';
import { Upstream } from './upstream.js';
import { type Visit, visitOf } from './visit.js';

export type { PreviewProxyOptions } from './options.js';

/**
 * A proxy that serves each project's preview on its own subdomain. Its methods do not use `this`, so you can pass them
 * as callbacks.
 */
export interface PreviewProxy {
  /**
   * Returns the origin of a project's preview, without a trailing slash. The origin changes only when you call
   * `projects.rotatePreviewKey()`.
   */
  urlOf(project: { previewKey: string }): string;
  /**
   * Returns whether a `Host` header or a URL's host matches the `url` pattern. The subdomain does not have to belong to
   * a project.
   */
  owns(host: string | undefined): boolean;
  /** Handles a Node server's `request` event by forwarding the request to the project's preview. */
  listener(request: IncomingMessage, response: ServerResponse): void;
  /** Handles a Node server's `upgrade` event by forwarding the WebSocket to the project's preview. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Ends the proxy's open requests and WebSockets, and rejects new ones. The orchestrator stays open. */
  close(): Promise<void>;
}

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** TRACE would send the sandbox's own headers back to the visitor. */
const REFUSED_METHODS = ['TRACE', 'CONNECT'];

/**
 * Creates a proxy that serves each project's preview on its own subdomain. Pass the proxy as the `previews` option of
 * `createHandler()`.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { createServer } from 'node:http';
 * import { createHandler, createPreviewProxy } from '@buildloop/server';
 *
 * const previews = createPreviewProxy(builder, { url: 'http://*.localhost:3000', origins: ['http://localhost:3000'] });
 * const handler = createHandler(builder, { authorize, previews });
 * createServer(handler.listener).on('upgrade', handler.upgrade).listen(3000, '127.0.0.1');
 * ```
 */
export function createPreviewProxy(builder: Orchestrator, options: PreviewProxyOptions): PreviewProxy {
  const { url, origins, forwardHeaders, onError } = checkOptions(options);
  const { projects } = builder;
  const subdomains = new Subdomains(url);
  const protective = protectiveHeaders(origins);
  const upstream = new Upstream();
  const forwarder = new Forwarder({ upstream, forwardHeaders, protective });
  const directory = new PreviewDirectory({
    projects,
    startedAt: Date.now(),
    answers: (at) => upstream.answers(at),
    onError: report,
  });
  const unsubscribes = (['preview_url', 'preview_stopped', 'preview_failed'] as const).map((type) =>
    builder.on(type, (_event, { projectId }) => directory.expire(projectId)),
  );
  unsubscribes.push(builder.on('preview_key_rotated', (_event, { projectId }) => directory.disconnect(projectId)));
  const open = new Set<ServerResponse | Duplex>();
  let isClosed = false;

  function report(error: unknown): void {
    if (error instanceof BuildloopError && ['closed', 'not_found'].includes(error.code)) return;
    // A handler that throws or rejects must not end the host's process.
    new Promise((resolve) => resolve(onError(error))).catch(() => {});
  }

  /** Gives the status to refuse the request with, if it may not go on. */
  async function admit(request: IncomingMessage, isSafe: boolean): Promise<{ visit: Visit; found: Found } | number> {
    if (isClosed) return 503;
    const key = subdomains.keyIn(request.headers.host);
    const found = key && (await directory.find(key));
    if (!found) return 404;
    const visit = visitOf(request, subdomains.originOf(key));
    if (!visit) return 400;
    if (REFUSED_METHODS.includes(request.method ?? '')) return 405;
    return visit.isForeign && !isSafe ? 403 : { visit, found };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // The host's own middleware may have set it.
    response.removeHeader('x-frame-options');
    for (const [name, value] of Object.entries(protective)) response.setHeader(name, value);
    const admitted = await admit(request, SAFE_METHODS.includes(request.method ?? ''));
    if (response.destroyed) return;
    if (typeof admitted === 'number') return refuse(response, admitted);
    // Whoever was to get the body would wait for it for ever.
    if (request.readableDidRead)
      throw new BuildloopError(
        'invalid_input',
        "The body of a preview's request has already been read. Mount the proxy before any body parser.",
      );
    const { visit, found } = admitted;
    if (visit.path.startsWith(OWN_PREFIX)) return serveOwnRoute(visit, found, response, projects);
    return forwarder.request(visit, found, response);
  }

  async function serveSocket(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const admitted = await admit(request, false);
    if (socket.destroyed) return;
    if (typeof admitted === 'number') return refuseUpgrade(socket, admitted);
    const isWebSocket = request.method === 'GET' && request.headers.upgrade?.toLowerCase() === 'websocket';
    if (!isWebSocket || admitted.visit.path.startsWith(OWN_PREFIX)) return refuseUpgrade(socket, 400);
    return forwarder.upgrade(admitted.visit, admitted.found, socket, head);
  }

  function hold(stream: ServerResponse | Duplex): void {
    // Node leaves an upgraded socket with no handler, so a reset would end the process.
    stream.on('error', () => {});
    if (stream.destroyed) return;
    open.add(stream);
    stream.once('close', () => open.delete(stream));
  }

  return {
    urlOf: ({ previewKey }) => subdomains.originOf(previewKey),
    owns: (host) => subdomains.keyIn(host) !== undefined,
    listener(request, response) {
      hold(response);
      serve(request, response).catch((error: unknown) => {
        report(error);
        if (response.headersSent) response.destroy();
        else refuse(response, 503);
      });
    },
    upgrade(request, socket, head) {
      hold(socket);
      serveSocket(request, socket, head).catch((error: unknown) => {
        report(error);
        refuseUpgrade(socket, 503);
      });
    },
    async close() {
      isClosed = true;
      for (const unsubscribe of unsubscribes) unsubscribe();
      for (const stream of open) stream.destroy();
      directory.disconnect();
      upstream.close();
    },
  };
}
