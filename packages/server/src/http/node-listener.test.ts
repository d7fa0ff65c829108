import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { createClient } from '@buildloop/core/client';
import { getRequestListener } from '@hono/node-server';
import express from 'express';
import { Hono } from 'hono';
import { expect, it, onTestFinished } from 'vitest';
import { until } from '../../../core/test/runs.js';
import { listen } from '../../test/preview-servers.js';
import { DONE, served } from '../../test/served.js';
import type { Handler } from '../index.js';

const own = (_request, response) => response.end("The host's own");
const fromFetch = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false });

it.each<[string, (handler: Handler) => unknown]>([
  ['plain Node', (handler) => (request, response) => handler.listener(request, response, () => own(request, response))],
  ['Express', (handler) => express().use(handler.listener).get('/', own)],
  ['Express, under a path', (handler) => express().use('/api', handler.listener).get('/', own)],
  ['Express, after a body parser', (handler) => express().use(express.json(), handler.listener).get('/', own)],
  [
    'Hono',
    (handler) =>
      fromFetch(
        new Hono().all('/api/vibe/*', (c) => handler.fetch(c.req.raw)).get('/', (c) => c.text("The host's own")).fetch,
      ),
  ],
])('mounts in %s', async (_name, mount) => {
  const { handler } = await served([DONE], { basePath: '/api/vibe' });
  const { url } = await listen(mount(handler));
  const client = createClient({ url: `${url}/api/vibe`, token: 'a' });

  await client.send({ projectId: 'a:1', prompt: 'Crème' });
  const events = await until(client.events('a:1'), 'run_finished');
  expect([events[0].prompt, events.at(-1).status]).toEqual(['Crème', 'completed']);
  await client.files.write('a:1', 'data.json', '{ "kept":  true }\r\n');
  expect(Buffer.from(await client.files.read('a:1', 'data.json')).toString()).toBe('{ "kept":  true }\r\n');
  expect(await (await fetch(url)).text()).toBe("The host's own");
});

it('drops the connection of a client that takes nothing, but not of one that waits for a slow answer', async () => {
  const { builder, server, origin, authorize, call } = await served([], { keepAliveMs: 20 });
  await builder.projects.create({ projectId: 'a:1', files: { 'big.bin': new Uint8Array(20_000_000) } });
  const client = connect(Number(new URL(origin).port), '127.0.0.1').pause();
  onTestFinished(() => void client.destroy());
  client.write('GET /vibe/projects/a:1/file?path=big.bin HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer a\r\n\r\n');
  const [socket] = await once(server, 'connection');
  await expect.poll(() => socket.destroyed, { timeout: 10_000 }).toBe(true);

  authorize.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 500, { id: 'a' })));
  expect((await call('GET /projects/a:1')).status).toBe(200);
});

it('serves a request that offers HTTP/2 as a plain one, with its body', async () => {
  const { url, builder } = await served();
  const headers = { authorization: 'Bearer a', connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c' };
  const content = 'Crème brûlée\r\n'.repeat(50_000);
  const body = JSON.stringify({ files: { 'menu.txt': content } });
  for (const id of ['a:first', 'a:second']) {
    const [response] = await once(request(`${url}/projects/${id}`, { method: 'POST', headers }).end(body), 'response');
    expect([response.statusCode, JSON.parse(await text(response)).id]).toEqual([200, id]);
    expect(new TextDecoder().decode(await builder.readFile(id, 'menu.txt'))).toBe(content);
  }
});

it('refuses TRACE', async () => {
  const { url } = await served();
  const [response] = await once(request(`${url}/health`, { method: 'TRACE' }).end(), 'response');
  expect(response.resume().statusCode).toBe(405);
});

it('keeps no connection once it is closed, so that the client tries another node', async () => {
  const { call, handler } = await served();
  await handler.close();
  const { status, headers } = await call('GET /events/a:habits');
  expect([status, headers.get('connection')]).toEqual([503, 'close']);
});
