import type { CDPSession } from 'playwright-core';
import { originOf } from '../browser/confinement.js';
import { clip } from '../text.js';
import type { Tab } from './tab.js';
import { DEV_SERVERS_OWN } from './traffic.js';

const READS = ['GET', 'HEAD', 'OPTIONS'];
const MAX_PATH_CHARS = 200;

/** DevTools cannot pause a WebSocket's message, so one to the app's own server becomes a request, which is then refused. */
const HOLD_SOCKETS = `WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
  apply(send, socket, values) {
    const { host, pathname } = new URL(socket.url);
    const isDevServers = /^vite-/.test(socket.protocol) || /^.(hot|message)$|hmr$/.test(pathname);
    if (host !== location.host || isDevServers) return Reflect.apply(send, socket, values);
    fetch(location.origin + pathname, { method: 'WEBSOCKET' }).catch(() => {});
  },
})`;

/** Refuses a tab's requests that may change a server's data, since that data is its user's own. */
export class HeldWrites {
  /** How many it has refused. The dev server's own do not count. */
  count = 0;
  /** Such as `POST /api/notes`. Never a beacon, since no page waits for one. */
  latest = '';

  /** `mayWriteTo` says which origins have no data of the user's. Gives the session that does the refusing. */
  async start({ page, confinement }: Tab, mayWriteTo: (origin: string) => boolean): Promise<CDPSession> {
    const session = await page.context().newCDPSession(page);
    session.on('Fetch.requestPaused', ({ requestId, resourceType, request: { method, url } }) => {
      const origin = originOf(url);
      if (!origin || READS.includes(method) || confinement.blockedOrigin(url) || mayWriteTo(origin))
        return void session.send('Fetch.continueRequest', { requestId }).catch(() => {});
      const { pathname } = new URL(url);
      if (origin !== confinement.appOrigin || !DEV_SERVERS_OWN.test(pathname)) {
        this.count++;
        if (resourceType !== 'Ping') this.latest = clip(`${method} ${pathname}`, MAX_PATH_CHARS);
      }
      session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(() => {});
    });
    const patterns = (['XHR', 'Fetch', 'Ping', 'Document'] as const).map((resourceType) => ({ resourceType }));
    await Promise.all([
      session.send('Fetch.enable', { patterns }),
      // A service worker's own requests would not be asked about.
      session.send('Network.enable'),
      session.send('Network.setBypassServiceWorker', { bypass: true }),
    ]);
    if (!mayWriteTo(confinement.appOrigin))
      await Promise.all([page.addInitScript(HOLD_SOCKETS), page.evaluate(HOLD_SOCKETS).catch(() => {})]);
    return session;
  }
}
