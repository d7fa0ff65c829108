import type { IncomingHttpHeaders } from 'node:http';
import type { PreviewLocation } from '@buildloop/core';
import { cookiesForApp } from '../proxy/cookies.js';
import { HOP_BY_HOP } from '../proxy/hop-by-hop.js';
import { PAGES_HEADER } from './paths.js';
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

/** What a browser lets no page set, and what the proxy and a sandbox's edge go by. */
const NOT_A_PAGES =
  /^(?:$|host$|origin$|cookie$|expect$|user-agent$|content-length$|forwarded$|x-forwarded-|sec-|proxy-|e2b-)/;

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

  for (const [wrapped, value] of Object.entries(request.headers)) {
    const name = wrapped.startsWith(PAGES_HEADER) ? wrapped.slice(PAGES_HEADER.length) : '';
    if (!NOT_A_PAGES.test(name) && !HOP_BY_HOP.includes(name)) headers[name] = value;
  }
  headers.cookie = cookiesForApp(request.headers.cookie ?? '', origin, forwardHeaders.includes('cookie'));
  if (!headers.cookie) delete headers.cookie;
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
