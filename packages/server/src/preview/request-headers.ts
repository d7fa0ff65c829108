import type { IncomingHttpHeaders } from 'node:http';
import type { PreviewLocation } from '@buildloop/core';
import type { Visit } from './visit.js';

/** An allow-list, since nobody can list the identity headers that a host's load balancer may add. */
const FORWARDED = {
  prefixes: ['accept-', 'access-control-request-', 'content-', 'if-', 'sec-ch-', 'sec-fetch-', 'sec-websocket-'],
  names: [
    'accept',
    'cache-control',
    'expo-platform',
    'last-event-id',
    'origin',
    'pragma',
    'priority',
    'range',
    'service-worker',
    'user-agent',
    'x-requested-with',
  ],
};

/** The headers that the app gets, and no others. */
export function headersForApp(
  { request, origin, isNavigation }: Visit,
  location: PreviewLocation,
  forwardHeaders: readonly string[],
): IncomingHttpHeaders {
  const inner = new URL(location.url);
  const isForwarded = (name: string): boolean =>
    FORWARDED.names.includes(name) ||
    FORWARDED.prefixes.some((prefix) => name.startsWith(prefix)) ||
    forwardHeaders.includes(name);
  const headers: IncomingHttpHeaders = Object.fromEntries(
    Object.entries(request.headers).filter(([name]) => isForwarded(name)),
  );

  headers.host = inner.host;
  if (headers.origin === origin) headers.origin = inner.origin;
  // Without it, the body of a GET would reach the app as a second request.
  if (request.headers['transfer-encoding']) headers['transfer-encoding'] = 'chunked';
  if (isNavigation) {
    // The script can only go into a page that comes whole and plain.
    headers['accept-encoding'] = 'identity';
    for (const name of ['if-none-match', 'if-modified-since', 'if-range', 'range']) delete headers[name];
  }
  for (const [name, value] of Object.entries(location.headers ?? {})) headers[name.toLowerCase()] = value;
  return headers;
}
