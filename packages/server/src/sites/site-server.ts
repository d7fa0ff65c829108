import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { unescape as decodePath } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { BuildloopError, type Orchestrator } from '@buildloop/core';
import { z } from 'zod';
import { parse } from '../errors.js';
import { refuse, refuseUpgrade } from '../proxy/replies.js';
import { hostnameIn, originLike, PATTERN, Subdomains } from '../proxy/subdomains.js';
import { declineUpgrade } from '../websocket/decline-upgrade.js';
import { ApiForwarder } from './api-forwarder.js';
import { sendFile } from './send-file.js';

/** Options for `createSiteServer()`. */
export interface SiteServerOptions {
  /**
   * The URL pattern of published sites, such as `http://*.localhost:3001` or `https://*.example-sites.com`. The `*` is
   * replaced with each site's slug.
   */
  url: string;
  /**
   * Returns the slug of the site to serve on a custom domain, such as `www.shop.example`, or `undefined` for an unknown
   * domain. The callback is called for every request whose host does not match `url`, so cache its results.
   */
  slugOf?(hostname: string): string | undefined | Promise<string | undefined>;
  /**
   * Returns a visitor's IP address, which apps use to rate-limit sign-ins. Set this option behind a load balancer,
   * where every visitor has the same socket address.
   *
   * @defaultValue The socket's remote address
   */
  addressOf?(request: IncomingMessage): string | undefined;
  /**
   * Called with errors from the store, the databases or the sandbox provider. Visitors never see the details of these
   * errors.
   */
  onError?(error: unknown): void;
}

/**
 * A server that serves each published site on its own host name. Its methods do not use `this`, so you can pass them as
 * callbacks.
 */
export interface SiteServer {
  /** Returns the origin of the site with this slug, without a trailing slash. */
  urlOf(slug: string): string;
  /**
   * Returns whether a `Host` header or a URL's host matches the `url` pattern. This method does not call `slugOf`, so
   * it returns `false` for custom domains.
   */
  owns(host: string | undefined): boolean;
  /** Handles a Node server's `request` event by serving the published site for the request's host. */
  listener(request: IncomingMessage, response: ServerResponse): void;
  /**
   * Handles a Node server's `upgrade` event. Sites do not support WebSockets, so a WebSocket request is rejected. A
   * request that only offers an upgrade to HTTP/2 is served as a normal request.
   */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Ends the site server's open requests, and rejects new ones. The orchestrator stays open. */
  close(): Promise<void>;
}

const HOST = /^[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63})*\.?(?::\d{1,5})?$/i;
const RETRY_AFTER = { 'retry-after': '2' };

const optional = <Fn>(): z.ZodOptional<z.ZodType<Fn>> =>
  z.custom<Fn>((value) => typeof value === 'function', 'must be a function').optional();

const optionsSchema = z.strictObject({
  url: originLike(PATTERN, 'https://*.example-sites.com'),
  slugOf: optional<SiteServerOptions['slugOf']>(),
  addressOf: optional<SiteServerOptions['addressOf']>(),
  onError: optional<SiteServerOptions['onError']>(),
});

/**
 * Creates a server for an orchestrator's published sites.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { createServer } from 'node:http';
 * import { createSiteServer } from '@buildloop/server';
 *
 * const sites = createSiteServer(builder, { url: 'http://*.localhost:3001' });
 * createServer(sites.listener).on('upgrade', sites.upgrade).listen(3001, '127.0.0.1');
 * ```
 */
export function createSiteServer(builder: Orchestrator, options: SiteServerOptions): SiteServer {
  const { url, slugOf, addressOf, onError } = parse(optionsSchema, options, 'input to createSiteServer()');
  const { releases } = builder;
  const subdomains = new Subdomains(url);
  const { protocol } = new URL(url);
  const forwarder = new ApiForwarder();
  const open = new Set<ServerResponse>();
  let isClosed = false;

  async function nameIn(host = ''): Promise<{ slug: string; origin: string } | undefined> {
    const own = subdomains.keyIn(host);
    if (own !== undefined) return { slug: own, origin: subdomains.originOf(own) };
    const origin = `${protocol}//${host}`;
    const slug = HOST.test(host) && URL.canParse(origin) && (await slugOf?.(hostnameIn(host) ?? ''));
    return slug ? { slug, origin: new URL(origin).origin } : undefined;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: given = '', headers } = request;
    if (isClosed) return refuse(response, 503, RETRY_AFTER);
    if (!given.startsWith('/')) return refuse(response, 400);
    const name = await nameIn(headers.host);
    const site = name && (await releases.site(name.slug));
    if (!name || !site) return refuse(response, 404, {}, 'No site is published here.\n');
    // Joined and not resolved, so that `//host` stays a path.
    const { pathname, search } = new URL(`http://site${given}`);

    if (site.isForServer(pathname)) {
      // TRACE would send the sandbox's own headers back to the visitor.
      if (method === 'TRACE') return refuse(response, 405);
      if (request.readableDidRead)
        throw new BuildloopError(
          'invalid_input',
          "The body of a site's request has already been read. Mount the site server before any body parser.",
        );
      const address = [addressOf?.(request), request.socket.remoteAddress].find((each) => each && isIP(each)) ?? '';
      return forwarder.forward(site, { request, response, origin: name.origin, target: pathname + search, address });
    }
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, { allow: 'GET, HEAD' });
    const file = await site.fileAt(decodePath(pathname), headers.accept);
    if (!file) return refuse(response, 404);
    // The page's relative links are from its folder. The address is relative too, so that it cannot name a host.
    const isFolder = file.path.endsWith('/index.html') && !/\/(?:index(?:\.html)?)?$/.test(pathname);
    if (isFolder) return refuse(response, 307, { location: `./${pathname.split('/').at(-1)}/${search}` });
    return sendFile(request, response, file);
  }

  function report(error: unknown): void {
    if (error instanceof BuildloopError && error.code === 'closed') return;
    // A handler that throws or rejects must not end the host's process.
    new Promise((resolve) => resolve(onError?.(error))).catch(() => {});
  }

  return {
    urlOf: (slug) => subdomains.originOf(slug.toLowerCase()),
    owns: (host) => subdomains.keyIn(host) !== undefined,
    listener(request, response) {
      open.add(response.once('close', () => open.delete(response)));
      serve(request, response).catch((error: unknown) => {
        report(error);
        if (response.headersSent) response.destroy();
        else refuse(response, 503, RETRY_AFTER);
      });
    },
    upgrade(request, socket, head) {
      const { server } = socket as { server?: Server };
      if (server && request.headers.upgrade?.toLowerCase() === 'h2c')
        return declineUpgrade(server, request, socket, head);
      // Node leaves an upgraded socket with no handler, so a reset would end the process.
      refuseUpgrade(
        socket.on('error', () => {}),
        400,
      );
    },
    async close() {
      isClosed = true;
      for (const response of open) response.destroy();
      forwarder.close();
    },
  };
}
