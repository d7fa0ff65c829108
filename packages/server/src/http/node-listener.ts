import type { IncomingMessage, ServerResponse } from 'node:http';
import { BuildloopError } from '@buildloop/core';
import { getRequestListener } from '@hono/node-server';
import type { Settings } from '../options.js';
import { STALLED_AFTER } from './sse.js';

type NodeListener = (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;

/** What Express and its body parsers add. */
type Incoming = IncomingMessage & { originalUrl?: string; body?: unknown };

/** Serves a fetch handler from Node's own request and response, as a listener or as middleware. */
export function nodeListener(
  fetch: (request: Request) => Promise<Response>,
  { basePath, previews, keepAliveMs }: Settings,
): NodeListener {
  const serve = getRequestListener(
    (light, { incoming }) => {
      const { url, method, headers, signal } = light;
      // No `Request` can have this method.
      if (method === 'TRACE') return new Response(null, { status: 405 });
      const body = method === 'GET' || method === 'HEAD' ? null : bodyOf(incoming as Incoming, light);
      // The adapter's request only looks like one, and `authorize` may pass it on to anything.
      return fetch(new Request(url, { method, headers, signal, body, duplex: 'half' }));
    },
    // The host's own `Request` and `Response` are not ours to replace.
    { overrideGlobalObjects: false },
  );

  return (request: Incoming, response, next) => {
    const url = request.originalUrl ?? request.url ?? '';
    const isPreview = previews?.owns(request.headers.host);
    if (next && !isPreview && !url.startsWith(`${basePath}/`)) return next();
    request.url = url;
    if (previews && isPreview) return previews.listener(request, response);
    // Ending a body does not free what is already written. With nothing unsent, the silence is our own.
    response.setTimeout(keepAliveMs * STALLED_AFTER, () => response.writableLength > 0 && response.destroy());
    void serve(request, response);
  };
}

/** Middleware such as `express.json()` may have read the body already. */
function bodyOf({ readableEnded, body, method }: Incoming, request: Request): RequestInit['body'] {
  if (!readableEnded || body === undefined) return request.body;
  if (body instanceof Uint8Array) return body;
  if (method !== 'PUT') return typeof body === 'string' ? body : JSON.stringify(body);
  // A file's own bytes cannot be had back from what was parsed.
  const error = new BuildloopError('invalid_input', 'Content-Type: send a file as application/octet-stream.');
  return new ReadableStream({ start: (stream) => stream.error(error) });
}
