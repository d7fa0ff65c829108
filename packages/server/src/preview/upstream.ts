import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import type { PreviewLocation } from '@buildloop/core';
import { createProxyServer } from 'httpxy';
import { refuseUpgrade } from '../proxy/replies.js';
import { UNUSED_CONNECTION_MS } from './connections.js';
import type { Visit } from './visit.js';

/** A dev server that takes longer than this over a probe or a handshake counts as down. */
const ANSWER_TIMEOUT_MS = 10_000;
/** An edge in front of a sandbox, such as E2B's, gives these when nothing is behind it. */
const EDGE_STATUSES = [502, 503, 504];
/** httpxy adds listeners at each attempt, and Node prints a warning past ten. */
const MAX_LISTENERS = 30;

/** A visit on its way to a dev server. */
export interface Outbound {
  visit: Visit;
  location: PreviewLocation;
  /** The preview's own. */
  agent: http.Agent;
  headers: IncomingHttpHeaders;
}

/** Sends requests to dev servers. Its methods follow no redirect, and never reject. */
export class Upstream {
  /** For probes. */
  private readonly plain = new http.Agent({ keepAlive: true, timeout: UNUSED_CONNECTION_MS });
  private readonly secure = new https.Agent({ keepAlive: true, timeout: UNUSED_CONNECTION_MS });

  /** Whether a dev server is there. */
  answers({ url, headers }: PreviewLocation): Promise<boolean> {
    return new Promise<boolean>((resolve) => {
      const options = { method: 'HEAD', headers, agent: this.agentFor(url) };
      const probe = (url.startsWith('https:') ? https : http).request(url, options, (answer) => {
        resolve(!EDGE_STATUSES.includes(answer.resume().statusCode ?? 0));
      });
      probe.setTimeout(ANSWER_TIMEOUT_MS, () => probe.destroy());
      probe.on('error', () => {}).on('close', () => resolve(false));
      probe.end();
    }).catch(() => false);
  }

  /** Gives the app's answer with its body unread, or nothing if there is none. It ends when `response` does. */
  send(outbound: Outbound, response: ServerResponse): Promise<IncomingMessage | undefined> {
    const { url: target } = outbound.location;
    response.setMaxListeners(MAX_LISTENERS);
    return new Promise((resolve) => {
      const fail = (): void => resolve(undefined);
      // One for each request, since httpxy reports through events that do not say which attempt they are about.
      const proxy = createProxyServer({ target, agent: outbound.agent, selfHandleResponse: true });
      proxy.on('error', fail).on('proxyRes', resolve);
      // An upgrade that nobody asked for closes the request without an error.
      proxy.on('proxyReq', (sent) => sent.on('close', fail));
      asOutbound(outbound, (request) => proxy.web(request, response)).then(fail, fail);
    });
  }

  /** Joins a WebSocket to the app's, with `rewrite` over the handshake's headers. Resolves when the app's side has ended. */
  tunnel(
    outbound: Outbound,
    socket: Socket,
    head: Buffer,
    rewrite: (headers: IncomingHttpHeaders) => IncomingHttpHeaders,
  ): Promise<void> {
    const hop = { connection: 'Upgrade', upgrade: 'websocket' };
    return new Promise((resolve) => {
      const proxy = createProxyServer({
        target: outbound.location.url,
        agent: outbound.agent,
        upgradeTimeout: ANSWER_TIMEOUT_MS,
      });
      proxy.on('error', () => {});
      // These listeners come before httpxy's own, which would pass on whatever headers the app sends.
      proxy.on('proxyReqWs', (sent) => {
        const refuse = (): void => {
          refuseUpgrade(socket, 502);
          sent.destroy();
          resolve();
        };
        sent.on('error', refuse).on('response', refuse);
        socket.on('close', () => sent.destroy());
        sent.on('upgrade', (answer, inner) => {
          answer.headers = { ...rewrite(answer.headers), ...hop };
          // Neither side may stay half open.
          for (const side of [socket, inner]) side.on('finish', () => side.destroy());
          socket.on('close', () => inner.destroy());
          inner.on('close', () => {
            socket.end();
            resolve();
          });
        });
      });
      const headers = { ...outbound.headers, ...hop, 'content-length': undefined, 'transfer-encoding': undefined };
      const handshake = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined));
      asOutbound({ ...outbound, headers: handshake }, (request) => proxy.ws(request, socket, {}, head)).catch(() => {});
    });
  }

  close(): void {
    this.plain.destroy();
    this.secure.destroy();
  }

  private agentFor(url: string): http.Agent {
    return url.startsWith('https:') ? this.secure : this.plain;
  }
}

/** httpxy can add headers but not leave any out. It reads the request at once, so the host's logs still get the original. */
function asOutbound<T>({ visit, headers }: Outbound, send: (request: IncomingMessage) => T): T {
  const { request, path, query } = visit;
  const original = { url: request.url, headers: request.headers };
  try {
    return send(Object.assign(request, { url: path + query, headers }));
  } finally {
    Object.assign(request, original);
  }
}
