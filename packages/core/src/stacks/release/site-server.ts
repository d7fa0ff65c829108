// Runs a release's server, in a sandbox that holds nothing else.
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { withEnvFiles } from './env-files.js';
import { ALIVE_PATH, APP_FILE, READY_LINE } from './layout.js';

/** Longer than any proxy keeps an unused connection, so that no request meets its close. */
const KEEP_ALIVE_MS = 120_000;

Object.assign(process.env, withEnvFiles('.'), { NODE_ENV: 'production' });
process.setSourceMapsEnabled(true);
// One forgotten `await` should not cut off everyone's requests.
process.on('unhandledRejection', (error) => console.error('A promise failed, and nothing caught it:', error));
// Node's own report would quote a line of the bundle.
process.on('uncaughtException', (error) => {
  console.error('The server threw, and nothing caught it:', error);
  process.exit(1);
});

const { app } = await import(pathToFileURL(resolve(APP_FILE)).href).catch((error: unknown) => {
  console.error("The server's code throws as it loads:", error);
  process.exit(1);
});
const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });

createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
  const { url, headers, rawHeaders } = request;
  if (url === ALIVE_PATH) return void response.writeHead(204).end();
  // A sandbox's edge routes by Host, and may set x-forwarded- headers of its own. The app must see the visitor's.
  const [origin, address] = String(headers['x-buildloop-visit'] ?? '').split(' ');
  if (origin) {
    const { host, protocol } = new URL(origin);
    const forwarded = {
      'x-forwarded-for': address,
      'x-forwarded-host': host,
      'x-forwarded-proto': protocol.slice(0, -1),
    };
    const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(?:x-buildloop|e2b)-/.test(name)));
    request.url = origin + url;
    request.headers = { ...kept, ...forwarded, host };
    rawHeaders.splice(0, rawHeaders.length, ...Object.entries(request.headers).flat().map(String));
  }
  void listener(request, response);
}).listen(Number(process.env.PORT), process.env.HOST, () => console.log(READY_LINE));
