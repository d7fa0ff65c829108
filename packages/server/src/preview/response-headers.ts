import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { PreviewLocation } from '@buildloop/core';
import { withoutOrders } from '../proxy/app-headers.js';
import { cookiesForBrowser } from '../proxy/cookies.js';
import { OWN_PREFIX } from './paths.js';

/** The directives that could keep the injected script from loading, or from reaching the proxy. */
const SCRIPT_DIRECTIVES = ['default-src', 'script-src', 'script-src-elem', 'connect-src'];

interface HeaderRules {
  /** The preview's public origin. */
  origin: string;
  location: PreviewLocation;
}

/** What every answer on a preview's origin carries. */
export function protectiveHeaders(origins: readonly string[]): Record<string, string> {
  return {
    'content-security-policy': ['frame-ancestors', "'self'", ...origins].join(' '),
    // The key in the URL is the only credential.
    'referrer-policy': 'same-origin',
    'x-robots-tag': 'noindex, nofollow',
    // Two previews cannot then join by setting `document.domain`.
    'origin-agent-cluster': '?1',
  };
}

/** The app's headers as the browser may have them, under the `protective` ones. */
export function headersForBrowser(
  fromApp: IncomingHttpHeaders,
  { origin, location }: HeaderRules,
  protective: Record<string, string>,
): OutgoingHttpHeaders {
  const { 'x-frame-options': _framing, ...headers } = withoutOrders(fromApp, location);

  const inner = new URL(location.url);
  for (const name of ['location', 'content-location']) {
    if (typeof headers[name] === 'string') headers[name] = outward(headers[name], inner, origin);
  }
  if (headers['access-control-allow-origin'] === inner.origin) headers['access-control-allow-origin'] = origin;
  if (fromApp['set-cookie'])
    headers['set-cookie'] = cookiesForBrowser(fromApp['set-cookie'], origin, { isFramed: true });

  // A browser enforces each policy of a list, so the app's cannot loosen ours.
  const policies = String(headers['content-security-policy'] ?? '')
    .split(',')
    .map((policy) => embeddable(policy, origin));
  const policy = [...policies, protective['content-security-policy']].filter(Boolean).join(', ');
  return { ...headers, ...protective, 'content-security-policy': policy };
}

function outward(url: string, inner: URL, origin: string): string {
  if (!/^(https?:)?\/\//i.test(url) || !URL.canParse(url, inner.href)) return url;
  const { host, pathname, search, hash } = new URL(url, inner);
  return host === inner.host ? origin + pathname + search + hash : url;
}

/** A policy without its say over framing, and with room for the proxy's own routes. */
function embeddable(policy: string, origin: string): string {
  return policy
    .split(';')
    .flatMap((directive) => {
      const [name = '', ...sources] = directive.trim().split(/\s+/);
      if (!name || name.toLowerCase() === 'frame-ancestors') return [];
      if (!SCRIPT_DIRECTIVES.includes(name.toLowerCase())) return [directive.trim()];
      return [[name, ...sources.filter((source) => source !== "'none'"), origin + OWN_PREFIX].join(' ')];
    })
    .join('; ');
}
