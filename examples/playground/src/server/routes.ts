import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Orchestrator } from '@buildloop/core';
import { createHandler, createPreviewProxy, createSiteServer } from '@buildloop/server';
import type { Setup } from '../api.js';
import { holdsKey } from './access-key.js';
import { CLAIM_ID } from './claim.js';
import { servePage } from './serve-page.js';

/**
 * Apps are on its subdomains. Each has an origin of its own, and being on the page's site it keeps its localStorage in
 * browsers that block third-party storage. That is safe only because the playground uses no cookies.
 */
const DOMAIN = 'buildloop.localhost';

/** Published apps are on another site, as they would be for a real host. */
const SITES_DOMAIN = 'sites.localhost';

interface RoutesOptions {
  port: number;
  key: string;
  setup: Omit<Setup, 'sitesUrl'>;
  onError(error: unknown): void;
}

/** One port serves it all: the page, its API, and each app's preview and published site. */
export function mountRoutes(
  server: Server,
  builder: Orchestrator,
  { port, key, setup, onError }: RoutesOptions,
): { close(): Promise<unknown> } {
  const home = new URL(`http://${DOMAIN}:${port}`);
  const aliases = [`127.0.0.1:${port}`, `localhost:${port}`];
  const previewsUrl = `http://*.${DOMAIN}:${port}`;
  const previews = createPreviewProxy(builder, { url: previewsUrl, origins: [home.origin], onError });
  const sitesUrl = `http://*.${SITES_DOMAIN}:${port}`;
  const sites = createSiteServer(builder, { url: sitesUrl, onError });
  const handler = createHandler(builder, {
    previews,
    sites,
    onError,
    // Its one user owns this machine, and may name any repository that it can reach.
    allowGit: () => true,
    authorize: (request, { projectId }) =>
      holdsKey(request.headers.get('authorization'), key) && projectId !== CLAIM_ID ? { id: 'you' } : undefined,
  });
  const page = servePage(previewsUrl);

  /** Another host is a site that has pointed its own name at this machine. Another origin may be a generated app. */
  function isWelcome({ headers: { host = '', origin = home.origin } }: IncomingMessage): boolean {
    return previews.owns(host) || ([home.host, ...aliases].includes(host) && origin === home.origin);
  }

  function serveOwn(request: IncomingMessage, response: ServerResponse): void {
    if (request.url !== '/api/setup') page(request, response);
    else if (!holdsKey(request.headers.authorization, key)) response.writeHead(403).end();
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ ...setup, sitesUrl }));
  }

  server.on('request', (request, response) => {
    const { host = '', accept = '' } = request.headers;
    if (sites.owns(host)) sites.listener(request, response);
    else if (!isWelcome(request)) response.writeHead(403).end(`The playground is at ${home.href}\n`);
    // Browsers resolve the domain by themselves. Other programs may not, so they can stay on an alias.
    else if (aliases.includes(host) && accept.includes('text/html'))
      response.writeHead(302, { location: home.href }).end();
    else handler.listener(request, response, () => serveOwn(request, response));
  });
  server.on('upgrade', (request, socket, head) => {
    if (sites.owns(request.headers.host)) sites.upgrade(request, socket, head);
    else if (isWelcome(request)) handler.upgrade(request, socket, head);
    else
      socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy());
  });
  return { close: () => Promise.all([handler.close(), sites.close()]) };
}
