// An API node: it takes requests, relays events, publishes, and serves previews and sites. It calls no model.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { createHandler, createPreviewProxy, createSiteServer } from '@buildloop/server';
import { tenantAuthorizer } from './auth.js';
import { BUILDER_VARIABLES, createBuilder } from './builder.js';
import { readConfig } from './config.js';
import { stopSignal } from './stop-signal.js';

/** On shutdown, requests in progress have this long to finish. */
const GRACE_MS = 10_000;

const config = readConfig(
  ...BUILDER_VARIABLES,
  'JWT_SECRET',
  'HOST',
  'PORT',
  'PREVIEW_URL',
  'SITES_URL',
  'CUSTOM_DOMAINS',
  'APP_ORIGINS',
);
const { HOST, PORT, PREVIEW_URL = `http://*.localhost:${PORT}`, APP_ORIGINS: origins } = config;
const { SITES_URL = `http://*.sites.localhost:${PORT}`, CUSTOM_DOMAINS: domains } = config;
const stopped = stopSignal();

const builder = createBuilder(config, { concurrency: 0 });
const sites = createSiteServer(builder, {
  url: SITES_URL,
  slugOf: (name) => domains.get(name),
  onError: console.error,
});
const handler = createHandler(builder, {
  authorize: tenantAuthorizer(config.JWT_SECRET),
  previews: createPreviewProxy(builder, { url: PREVIEW_URL, origins, onError: console.error }),
  sites,
  origins,
  onError: console.error,
});

const serverFor = ({ headers: { host = '' } }: IncomingMessage): typeof sites | typeof handler =>
  sites.owns(host) || domains.has(host.toLowerCase().replace(/:\d+$/, '')) ? sites : handler;
const server = createServer((request, response) => serverFor(request).listener(request, response));
server.on('upgrade', (request, socket, head) => serverFor(request).upgrade(request, socket, head));
await once(server.listen(PORT, HOST), 'listening');
console.log(`Serving http://${HOST}:${PORT}/vibe, with previews at ${PREVIEW_URL} and sites at ${SITES_URL}`);

await stopped;
setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
// Closing the handler ends its streams, and their clients resume on another node.
await Promise.all([once(server.close(), 'close'), handler.close()]);
await sites.close();
await builder.close();
