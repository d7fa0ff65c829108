import { once } from 'node:events';
import type { IncomingMessage, RequestListener } from 'node:http';
import { Orchestrator, type SandboxProvider } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { onTestFinished, vi } from 'vitest';
import { type ClientOptions, WebSocket, WebSocketServer } from 'ws';
import type { PreviewProxyOptions } from '../src/preview/preview-proxy.js';
import { type Asked, ask, listen, serveProxy } from './preview-servers.js';

export const TOKEN = { name: 'e2b-traffic-access-token', value: 'token-of-the-sandbox' };
/** What Chromium sends when a page on another site loads a frame. */
export const NAVIGATION = { 'sec-fetch-dest': 'iframe', 'sec-fetch-mode': 'navigate', 'sec-fetch-site': 'cross-site' };

/** A real server in place of a dev server. Its WebSockets echo, and `seen` lists its requests and upgrades. */
export async function serveApp(listener: RequestListener) {
  const seen: IncomingMessage[] = [];
  const app = await listen((request, response) => {
    seen.push(request);
    listener(request, response);
  });
  const webSockets = new WebSocketServer({
    server: app.server,
    verifyClient: ({ req }: { req: IncomingMessage }) => req.url !== '/refused',
  });
  webSockets.on('connection', (socket, request) => {
    seen.push(request);
    socket.on('message', (data) => socket.send(`echo ${data}`));
  });
  return { ...app, seen, webSockets };
}

/** Stops the clock for the rest of the test, and gives the function that moves it on. Timers still run. */
export function stopClock(): (ms: number) => void {
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => void vi.setSystemTime(Date.now() + ms);
}

/** The project `app` behind a proxy, on a real orchestrator whose sandbox is private and leads to `listener`. */
export async function proxiedApp(
  listener: RequestListener = (_request, response) => response.end('From the app'),
  { isAwake = true, ...options }: Partial<PreviewProxyOptions> & { isAwake?: boolean } = {},
) {
  const app = await serveApp(listener);
  /** A test changes these to steer the next start. */
  const devServer: { url: string; starts: number; crash?: string; held?: Promise<void> } = { url: app.url, starts: 0 };
  const provider = memorySandbox({
    async onCommand(_command, { kind }) {
      if (kind !== 'server') return undefined;
      devServer.starts++;
      return devServer.crash ? { output: devServer.crash, exitCode: 1 } : undefined;
    },
  });
  const made: Awaited<ReturnType<SandboxProvider['create']>>[] = [];
  const create: SandboxProvider['create'] = async (request) => {
    await devServer.held;
    const sandbox = await provider.create(request);
    const { previewAddress } = sandbox;
    const address = { url: devServer.url, headers: { [TOKEN.name]: TOKEN.value } };
    sandbox.previewAddress = async () => ({ ...(await previewAddress()), ...address });
    made.push(sandbox);
    return sandbox;
  };
  const builder = new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: { ...provider, create } });
  onTestFinished(() => builder.close());
  const project = await builder.projects.create({ projectId: 'app' });
  if (isAwake) await builder.projects.openPreview('app');

  const served = await serveProxy(builder, options);
  const origin = served.proxy.urlOf(project);
  const { host } = new URL(origin);
  const visit = (path = '/', asked: Asked = {}) =>
    ask(served.port, path, { ...asked, headers: { host, ...asked.headers } });
  return {
    ...served,
    app,
    builder,
    devServer,
    made,
    key: project.previewKey,
    origin,
    host,
    visit,
    navigate: (path = '/') => visit(path, { headers: NAVIGATION }),
    /** Asks as the proxy's own scripts do. */
    status: async (flags = '') =>
      JSON.parse((await visit(`/__buildloop/status?${flags}`, { method: 'POST', headers: { origin } })).text),
    /** Rejects with the status if the upgrade is refused. */
    async connect(path = '/', { headers, ...rest }: ClientOptions = {}, protocols: string[] = []) {
      const url = `ws://127.0.0.1:${served.port}${path}`;
      const socket = new WebSocket(url, protocols, { origin, ...rest, headers: { host, ...headers } });
      const [[handshake]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')]);
      return { socket, handshake: handshake as IncomingMessage };
    },
  };
}
