// An API node: it takes requests, relays events and serves previews. It runs no builds.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createHandler, createPreviewProxy } from '@buildloop/server';
import { tenantAuthorizer } from './auth.js';
import { BUILDER_VARIABLES, createBuilder } from './builder.js';
import { readConfig } from './config.js';
import { stopSignal } from './stop-signal.js';

/** On shutdown, requests in progress have this long to finish. */
const GRACE_MS = 10_000;

const config = readConfig(...BUILDER_VARIABLES, 'JWT_SECRET', 'HOST', 'PORT', 'PREVIEW_URL', 'APP_ORIGINS');
const { HOST, PORT, PREVIEW_URL = `http://*.localhost:${PORT}`, APP_ORIGINS: origins } = config;
const stopped = stopSignal();

const builder = createBuilder(config, { concurrency: 0 });
const handler = createHandler(builder, {
  authorize: tenantAuthorizer(config.JWT_SECRET),
  previews: createPreviewProxy(builder, { url: PREVIEW_URL, origins, onError: console.error }),
  origins,
  onError: console.error,
});

const server = createServer(handler.listener).on('upgrade', handler.upgrade);
await once(server.listen(PORT, HOST), 'listening');
console.log(`Serving http://${HOST}:${PORT}/vibe, with previews at ${PREVIEW_URL}`);

await stopped;
setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
// Closing the handler ends its streams, and their clients resume on another node.
await Promise.all([once(server.close(), 'close'), handler.close()]);
await builder.close();
