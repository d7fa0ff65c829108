import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { BuildloopError } from '@buildloop/core';
import { WebSocketServer } from 'ws';
import { checkOrigin, requireActor } from '../access.js';
import { failureOf } from '../errors.js';
import type { Service } from '../service.js';
import { serveSocket } from './connection.js';
import { declineUpgrade } from './decline-upgrade.js';

const PROTOCOL = 'buildloop';
/** A browser can set no header on an upgrade, so it offers its token as a subprotocol, in base64url. */
const BEARER = /(?:^|,)\s*bearer\.([\w-]+)/;
const GOING_AWAY = 1001;
/** A client that does not answer a close frame within this is cut off. */
const CLOSE_GRACE_MS = 1_000;

/** Takes the upgrades for `/ws` and for previews. */
export class Upgrades {
  private readonly service: Service;
  private readonly sockets: WebSocketServer;

  constructor(service: Service) {
    this.service = service;
    this.sockets = new WebSocketServer({
      noServer: true,
      maxPayload: service.settings.limits.bodyBytes,
      handleProtocols: (offered) => offered.has(PROTOCOL) && PROTOCOL,
    });
  }

  handle(incoming: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { basePath, previews, onError } = this.service.settings;
    const { server } = socket as { server?: Server };
    const isOnlyListener = (server?.listenerCount('upgrade') ?? 0) <= 1;
    if (server && isOnlyListener && incoming.headers.upgrade?.toLowerCase() === 'h2c') {
      declineUpgrade(server, incoming, socket, head);
      return;
    }
    if (previews?.owns(incoming.headers.host)) {
      previews.upgrade(incoming, socket, head);
      return;
    }
    const isOurs = incoming.url?.split('?')[0] === `${basePath}/ws`;
    // It may be for another listener. With none, it would hang.
    if (!isOurs && !isOnlyListener) return;

    socket.on('error', () => socket.destroy());
    const accepted = isOurs
      ? this.accept(incoming, socket, head)
      : Promise.reject(new BuildloopError('not_found', `The WebSocket is at ${basePath}/ws.`));
    accepted.catch((thrown: unknown) => {
      const { status, error } = failureOf(thrown, onError);
      const body = JSON.stringify({ error });
      const headers = `Connection: close\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => socket.destroy());
    });
  }

  async close(): Promise<void> {
    for (const socket of this.sockets.clients) socket.close(GOING_AWAY);
    const timer = setTimeout(() => {
      for (const socket of this.sockets.clients) socket.terminate();
    }, CLOSE_GRACE_MS);
    await new Promise((resolve) => this.sockets.close(resolve));
    clearTimeout(timer);
  }

  private async accept(incoming: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const { service } = this;
    const request = requestOf(incoming);
    service.assertOpen();
    checkOrigin(service.settings, request);
    await requireActor(service.settings, request, 'connect');
    this.sockets.handleUpgrade(incoming, socket, head, (opened) => serveSocket(opened, request, service));
  }
}

function requestOf({ headers: given, url, socket }: IncomingMessage): Request {
  try {
    const headers = new Headers(Object.entries(given).map(([name, value]) => [name, String(value)]));
    const token = headers.get('sec-websocket-protocol')?.match(BEARER)?.[1];
    if (token) headers.set('authorization', `Bearer ${Buffer.from(token, 'base64url')}`);
    return new Request(`${'encrypted' in socket ? 'https' : 'http'}://${given.host}${url}`, { headers });
  } catch (cause) {
    throw new BuildloopError('invalid_input', 'The Host or the bearer token is not valid in a request.', { cause });
  }
}
