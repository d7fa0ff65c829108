import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';

/** Under the 5 s after which a Node server closes an unused connection, so that no request meets that close. */
export const UNUSED_CONNECTION_MS = 4_000;
const CONNECT_TIMEOUT_MS = 10_000;
/** How often a connection that stays open, such as a WebSocket, has its key checked. */
const CHECK_EVERY_MS = 30_000;

interface Owner {
  /** Whether the preview is at this address, by a lookup that begins after the call. */
  isAt(url: string): Promise<boolean>;
  /** Looks the preview up, and closes its connections if the key is dead. */
  locate(): Promise<unknown>;
}

/**
 * One preview's connections to its dev server. An address can pass to another project and a connection cannot, so each
 * is confirmed once it is made, and before anything is sent.
 */
export class Connections {
  private readonly owner: Owner;
  private readonly sockets = new Set<Socket>();
  private pool?: { url: string; agent: http.Agent };

  constructor(owner: Owner) {
    this.owner = owner;
  }

  agentFor(url: string): http.Agent {
    if (this.pool?.url === url) return this.pool.agent;
    const agent = new (url.startsWith('https:') ? https : http).Agent({
      keepAlive: true,
      timeout: UNUSED_CONNECTION_MS,
    });
    const connect = agent.createConnection.bind(agent);
    agent.createConnection = (options, done) => {
      const socket = connect(options) as Socket;
      this.confirm(socket, url).then(
        () => done?.(null, socket),
        (error: Error) => done?.(error, socket.destroy()),
      );
      return undefined;
    };
    this.pool = { url, agent };
    return agent;
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  private async confirm(socket: Socket, url: string): Promise<void> {
    const checks = setInterval(() => this.owner.locate().catch(() => {}), CHECK_EVERY_MS).unref();
    this.sockets.add(socket);
    socket.on('error', () => {});
    socket.once('close', () => {
      clearInterval(checks);
      this.sockets.delete(socket);
    });
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    if (!(await this.owner.isAt(url)) || socket.destroyed) throw new Error('The preview has moved.');
  }
}
