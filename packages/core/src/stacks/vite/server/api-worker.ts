// Runs a project's server code, in a worker thread of the dev server, and says what goes wrong in it.
import { parentPort, workerData } from 'node:worker_threads';
import { serve } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import pg from 'pg';
import { COPY_MARK, type Fault, OUTBOX_PATH } from '../backend/control.js';
import type { Notice } from './api-server.js';
import { Exchanges } from './exposures.js';

const { DATABASE_URL = '' } = process.env;
const { copyId } = workerData;
const MAX_MESSAGE_CHARS = 500;
/** Frames that every query passes through. */
const PLUMBING = /^server\/(?:db|app)\.ts$|node_modules\//;

const QUOTED_VALUE =
  'A value cannot go inside quotes in sql: build the whole text, such as a LIKE pattern, and pass that.';

type Thrown = Error & { code?: string; port?: number; detail?: string; severity?: string };

const tell = (notice: Notice): void => parentPort?.postMessage(notice);

function isOutage({ code = '', port, message = '' }: Thrown): boolean {
  const isDatabasePort = port === Number(new URL(DATABASE_URL).port || 5432);
  return isDatabasePort || /^(?:080..|57P0.|58000)$/.test(code) || message.startsWith('Connection terminated');
}

function report(what: string, thrown: unknown, kind: Fault['kind'] = 'error'): void {
  const error: Thrown = thrown instanceof Error ? thrown : new Error(String(thrown));
  const root = `${process.cwd()}/`;
  const frames = [...(error.stack ?? '').matchAll(/^\s+at .*?(\/[^\n]+?):(\d+):\d+\)?$/gm)].flatMap(
    ([, file = '', line]) => (file.startsWith(root) ? { path: file.slice(root.length), line: Number(line) } : []),
  );
  const words = [error.message, error.detail, error.code === '08P01' && QUOTED_VALUE]
    .filter(Boolean)
    .join('. ')
    .replaceAll(root, '');
  const message = `${what} ${words}`.slice(0, MAX_MESSAGE_CHARS);
  const place = frames.find(({ path }) => !PLUMBING.test(path));
  tell({ fault: { kind: isOutage(error) ? 'outage' : kind, message, ...place } });
}

async function outboxPage(): Promise<string> {
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  const { rows } = await client.query('select * from outbox order by id desc limit 50').finally(() => client.end());
  const linked = (body: string): unknown[] =>
    body
      .split(/((?:https?:\/\/|(?<!\S)\/)\S*[^\s.,)])/)
      .map((part, index) => (index % 2 ? html`<a href="${part}">${part}</a>` : part));
  const messages = rows.map(
    ({ recipient, subject, body }) => html`<h2>${subject}</h2><p>To ${recipient}</p><pre>${linked(body)}</pre>`,
  );
  return html`<!doctype html><title>Outbox</title><h1>Outbox</h1>${messages}`;
}

/** A route may call its own API, as a made-up webhook does. That request must name this copy too. */
function keepToCopy(): MiddlewareHandler {
  const hosts = new Set(['localhost', '127.0.0.1'].map((name) => `${name}:${process.env.PORT}`));
  const { fetch } = globalThis;
  globalThis.fetch = async (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    if (!URL.canParse(url) || !hosts.has(new URL(url).host)) return fetch(input, init);
    const request = new Request(input, init);
    request.headers.set('user-agent', COPY_MARK + copyId);
    return fetch(request);
  };
  return (c, next) => {
    hosts.add(new URL(c.req.url).host);
    return next();
  };
}

process.setSourceMapsEnabled(true);
// In production, either of these would end the server.
for (const event of ['uncaughtException', 'unhandledRejection'])
  process.on(event, (error) => report('The server throws, and nothing catches it:', error));

try {
  const { app } = await import(new URL('app.mjs', import.meta.url).href);
  if (!app) throw new Error('server/app.ts must export `app`.');
  const site = new Hono();
  const exchanges = new Exchanges((request) => site.fetch(request));
  if (copyId) site.get(OUTBOX_PATH, async (c) => c.html(await outboxPage())).use(keepToCopy(), exchanges.record);
  site.use(async (c, next) => {
    await next();
    const what = `${c.req.method} ${c.req.path}`;
    const error: Thrown | undefined = c.error;
    if (c.res.status === 500) report(`${what} fails:`, error ?? 'It answered 500. The log may say why.');
    else if (error?.severity) report(`${what} is refused by the database:`, error, 'refusal');
  });
  site.route('/', app);
  parentPort?.on('message', async (question) =>
    tell(question === 'exposures' ? await exchanges.probe() : { isAlive: true }),
  );
  serve({ fetch: site.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false }, ({ port }) =>
    tell({ port }),
  );
} catch (error) {
  report("The server's code throws as it loads:", error);
  process.exit(1);
}
