import type { IncomingMessage } from 'node:http';

/** A request to a preview, with what the proxy makes of it. */
export interface Visit {
  request: IncomingMessage;
  /** The preview's public origin. */
  origin: string;
  /** Without dot segments. */
  path: string;
  /** With its `?`, or empty. */
  query: string;
  /** A browser will show the answer as a page, in a tab or a frame. */
  isNavigation: boolean;
  /** The page set it off by itself, as with a reload, so it is no sign that anyone is there. */
  isAutomatic: boolean;
  /** A page on another origin sent it. */
  isForeign: boolean;
}

/** Gives nothing if the request's target is not a path, so that no target can name a host. */
export function visitOf(request: IncomingMessage, origin: string): Visit | undefined {
  const { url = '', headers } = request;
  if (!url.startsWith('/')) return undefined;
  // Joined and not resolved, so that `//host` stays a path.
  const { pathname: path, search } = new URL(`http://preview${url}`);
  const isSameOrigin = headers['sec-fetch-site'] === 'same-origin';
  return {
    request,
    origin,
    path,
    // Vite tells `?raw` from `?raw=`, so the query stays as it is.
    query: search,
    isNavigation: isNavigation(request, path),
    isAutomatic: isSameOrigin && headers['sec-fetch-user'] === undefined,
    isForeign:
      // A page's own form says `null` under some referrer policies.
      headers.origin === undefined || headers.origin === 'null'
        ? !isSameOrigin && (headers.origin ?? headers['sec-fetch-site'] ?? 'none') !== 'none'
        : headers.origin !== origin,
  };
}

function isNavigation({ method, headers }: IncomingMessage, path: string): boolean {
  if (headers.upgrade?.toLowerCase() === 'websocket') return false;
  if (headers['sec-fetch-dest']) return headers['sec-fetch-mode'] === 'navigate';
  // This is curl or the like, or a browser on plain HTTP, whose scripts give themselves away by a Referer.
  const { accept = '*/*', referer } = headers;
  if (method !== 'GET' && method !== 'HEAD') return false;
  return accept.includes('text/html') || (accept === '*/*' && !referer && !/[.@]/.test(path));
}
