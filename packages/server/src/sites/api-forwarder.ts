import http, { type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import type { PreviewLocation, Site } from '@buildloop/core';
import { withoutOrders } from '../proxy/app-headers.js';
import { cookiesForApp, cookiesForBrowser } from '../proxy/cookies.js';
import { HOP_BY_HOP } from '../proxy/hop-by-hop.js';
import { hasBody, refuse } from '../proxy/replies.js';

/** Well under the time for which a site's server, or a sandbox's edge, keeps an unused connection. */
const UNUSED_CONNECTION_MS = 4_000;
/** A request on which nothing has moved for this long is cut off. */
const SILENCE_MS = 300_000;
/** What the app or a sandbox's edge would take as our word. Any other header may be a webhook's signature. */
const NOT_A_VISITORS = /^(?:host$|cookie$|expect$|forwarded$|x-forwarded-|x-real-ip$|x-buildloop-|e2b-)/;

/** A request for a site's `/api`. */
export interface ApiVisit {
  request: IncomingMessage;
  response: ServerResponse;
  /** The site's, as the visitor has it. */
  origin: string;
  /** With its query, and no dot segments. */
  target: string;
  address: string;
}

class NoAnswer extends Error {}

/** Takes requests to sites' servers. It follows no redirect. */
export class ApiForwarder {
  private readonly plain = new http.Agent({ keepAlive: true, timeout: UNUSED_CONNECTION_MS });
  private readonly secure = new https.Agent({ keepAlive: true, timeout: UNUSED_CONNECTION_MS });

  /** A read that meets a server as it dies is made once more, on the next one. */
  async forward(site: Site, visit: ApiVisit): Promise<void> {
    const { method, headers } = visit.request;
    const mayRepeat = (method === 'GET' || method === 'HEAD') && !hasBody(headers);
    for (let left = mayRepeat ? 2 : 1; left > 0; left--) {
      try {
        return await site.withServer((server) => this.exchange(server, visit));
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
      }
    }
    refuse(visit.response, 502);
  }

  close(): void {
    this.plain.destroy();
    this.secure.destroy();
  }

  /** Resolves when the answer has been sent, or the visitor has gone. */
  private exchange(server: PreviewLocation, visit: ApiVisit): Promise<void> {
    const { request, response, target: path } = visit;
    if (response.destroyed) return Promise.resolve();
    const [client, agent] = server.url.startsWith('https:') ? [https, this.secure] : [http, this.plain];
    return new Promise((resolve, reject) => {
      const sent = client.request(server.url, {
        method: request.method,
        path,
        headers: headersForServer(server, visit),
        agent,
      });
      const onGone = (): void => {
        if (!sent.writableEnded || !response.writableFinished) sent.destroy();
        // The app may have answered without reading all of a body.
        request.unpipe(sent).resume();
        resolve();
      };
      response.once('close', onGone);
      sent.setTimeout(SILENCE_MS, () => sent.destroy()).on('error', () => {});
      sent.on('close', () => {
        if (response.headersSent) return;
        response.off('close', onGone);
        reject(new NoAnswer());
      });
      sent.on('response', (answer) => {
        const { statusCode: status = 0 } = answer;
        if (status < 200) return void sent.destroy();
        const headers = headersForVisitor(answer, server, visit.origin);
        response.writeHead(status, headers);
        // An event stream may be silent for a long time.
        if (headers['content-length'] === undefined) response.flushHeaders();
        // A break on either side ends the other, and is no fault of the host's.
        pipeline(answer, response).catch(() => {});
      });
      if (hasBody(request.headers)) request.pipe(sent);
      else sent.end();
    });
  }
}

function headersForServer(server: PreviewLocation, { request, origin, address }: ApiVisit): OutgoingHttpHeaders {
  const given = request.headers;
  const cookie = cookiesForApp(given.cookie ?? '', origin, false);
  return {
    ...Object.fromEntries(
      Object.entries(given).filter(([name]) => !NOT_A_VISITORS.test(name) && !HOP_BY_HOP.includes(name)),
    ),
    // Without it, the body of a GET would reach the app as a second request.
    ...(given['transfer-encoding'] && { 'transfer-encoding': 'chunked' }),
    ...(cookie && { cookie }),
    'x-buildloop-visit': `${origin} ${address}`,
    ...server.headers,
  };
}

function headersForVisitor({ headers }: IncomingMessage, server: PreviewLocation, origin: string): OutgoingHttpHeaders {
  const cookies = headers['set-cookie'];
  return {
    // A CDN must not give one user's answer to another.
    'cache-control': 'no-store',
    ...withoutOrders(headers, server),
    ...(cookies && {
      'set-cookie': cookiesForBrowser(cookies, origin, { isFramed: false }),
      'cache-control': 'no-store',
    }),
  };
}
