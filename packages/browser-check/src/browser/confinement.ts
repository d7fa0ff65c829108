import { type AppAddress, BuildloopError } from '@buildloop/core';
import type { BrowserContextOptions, CDPSession } from 'playwright-core';

/** Nothing can listen on port 0, on this machine or on a remote browser's. */
const DEAD_PROXY = 'http://127.0.0.1:0';

/** WebRTC's UDP is the one thing that goes round a proxy. Chrome reads the first, and its headless shell the second. */
export const CONFINING_SWITCHES: string[] = [
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** The origin of a URL that uses the network. A WebSocket's counts as that of the pages on its port. */
export function originOf(url: string): string | undefined {
  return /^(?:http|ws)s?:/i.test(url) && URL.canParse(url) ? new URL(url.replace(/^ws/i, 'http')).origin : undefined;
}

/** The URL of a path that the model gave. */
export function urlWithin(app: AppAddress, path: string | undefined): string {
  if (!path) return app.url;
  const url = URL.canParse(path, app.url) ? new URL(path, app.url) : undefined;
  if (url?.href.startsWith(`${new URL(app.url).origin}/`)) return url.href;
  throw new Error(`${JSON.stringify(path)} is not in the app. Give a path, such as /settings.`);
}

/** Whether it names one origin, with nothing that a proxy rule would read as a pattern or a list. */
export function isPlainOrigin(text: string): boolean {
  return /^https?:\/\/(?:[\w-][\w.-]*|\[[\da-f:]+\])(?::\d+)?\/?$/i.test(text) && URL.canParse(text);
}

/**
 * Keeps a context to its app and the allowed origins. All else is sent to a proxy that is not there. Chromium's network
 * service applies that to every connection, so it holds for the sockets, workers and redirects that interception misses.
 */
export class Confinement {
  readonly appOrigin: string;
  private readonly origins: Set<string>;
  private readonly headers: Record<string, string>;
  private readonly userAgent?: string;

  constructor(app: AppAddress, allowedOrigins: string[]) {
    const origin = originOf(app.url);
    if (!origin || !isPlainOrigin(origin)) {
      throw new BuildloopError('invalid_input', "An app's `url` must be an http: or https: URL.");
    }
    this.appOrigin = origin;
    this.origins = new Set([origin, ...allowedOrigins.map((allowed) => new URL(allowed).origin)]);
    const { 'user-agent': userAgent, ...headers } = app.headers ?? {};
    this.headers = headers;
    this.userAgent = userAgent;
  }

  /** The URL's origin, if the page may not reach it. */
  blockedOrigin(url: string): string | undefined {
    const origin = originOf(url);
    return origin && !this.origins.has(origin) ? origin : undefined;
  }

  contextOptions(): BrowserContextOptions {
    // Without the first rule, Chromium reaches loopback and link-local addresses directly.
    const bypass = ['<-loopback>', ...[...this.origins].flatMap(bypassRules)].join(',');
    return {
      proxy: { server: DEAD_PROXY, bypass },
      acceptDownloads: false,
      userAgent: this.userAgent,
      // These go with every request, WebSockets included, so they are safe only when there is nowhere else to go.
      ...(this.origins.size === 1 && { extraHTTPHeaders: this.headers }),
    };
  }

  /** Keeps a tab on its page when it tries to leave, and adds the app's headers where the context cannot. */
  async guard(session: CDPSession): Promise<void> {
    const added = this.origins.size > 1 ? Object.entries(this.headers) : [];
    // Playwright's routes would carry the headers through a redirect to another origin. Here each hop is asked about.
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      const headers =
        added.length > 0 && originOf(request.url) === this.appOrigin
          ? [...Object.entries(request.headers), ...added].map(([name, value]) => ({ name, value }))
          : undefined;
      const answer = this.blockedOrigin(request.url)
        ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : session.send('Fetch.continueRequest', { requestId, headers });
      answer.catch(() => {});
    });
    const toApp = added.length > 0 ? [{ urlPattern: `${this.appOrigin}/*` }] : [];
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }, ...toApp] });
  }
}

function bypassRules(origin: string): string[] {
  const { protocol, hostname, port } = new URL(origin);
  // A rule with no port would match every port.
  const address = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return [`${protocol}//${address}`, `${protocol.replace('http', 'ws')}//${address}`];
}
