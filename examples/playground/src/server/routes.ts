import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Orchestrator } from '@buildloop/core';
import { createHandler, createPreviewProxy, type Handler } from '@buildloop/server';
import type { Setup } from '../api.js';
import { holdsKey } from './access-key.js';
import { CLAIM_ID } from './claim.js';
import { LOOPBACK } from './listen.js';
import { projectSummaries } from './project-summaries.js';
import { servePage } from './serve-page.js';

interface Site {
  port: number;
  key: string;
  setup: Setup;
  onError(error: unknown): void;
}

/** One port serves it all: each app at `<its key>.localhost`, and the page and its API at 127.0.0.1. */
export function mountRoutes(server: Server, builder: Orchestrator, { port, key, setup, onError }: Site): Handler {
  const home = new URL(`http://${LOOPBACK}:${port}`);
  const previewsUrl = `http://*.localhost:${port}`;
  const previews = createPreviewProxy(builder, { url: previewsUrl, origins: [home.origin], onError });
  const handler = createHandler(builder, {
    previews,
    onError,
    authorize: (request, { projectId }) =>
      holdsKey(request.headers.get('authorization'), key) && projectId !== CLAIM_ID ? { id: 'you' } : undefined,
  });
  const page = servePage(previewsUrl);
  const api = new Map<string, () => Promise<unknown>>([
    ['/api/setup', async () => setup],
    ['/api/projects', () => projectSummaries(builder)],
  ]);

  /** Another host is a site that has pointed its own name at this machine. Another origin may be a generated app. */
  function isWelcome({ headers: { host = '', origin = home.origin } }: IncomingMessage): boolean {
    return previews.owns(host) || (host === home.host && origin === home.origin);
  }

  function serveOwn(request: IncomingMessage, response: ServerResponse): void {
    const read = api.get(request.url ?? '');
    if (!read) page(request, response);
    else if (!holdsKey(request.headers.authorization, key)) response.writeHead(403).end();
    else
      read().then(
        (body) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
        (error) => {
          onError(error);
          response.writeHead(500).end();
        },
      );
  }

  server.on('request', (request, response) => {
    if (isWelcome(request)) handler.listener(request, response, () => serveOwn(request, response));
    else if (request.headers.host === `localhost:${port}`) response.writeHead(302, { location: home.href }).end();
    else response.writeHead(403, { 'content-type': 'text/plain' }).end(`The playground is at ${home.href}\n`);
  });
  server.on('upgrade', (request, socket, head) => {
    if (isWelcome(request)) handler.upgrade(request, socket, head);
    else
      socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy());
  });
  return handler;
}
