import { once } from 'node:events';
import { createServer } from 'node:http';
import { createClient } from '@buildloop/core/client';
import { expect, it, onTestFinished, vi } from 'vitest';
import { until } from '../../../core/test/runs.js';
import { listen } from '../../test/preview-servers.js';
import { proxiedApp, stopClock } from '../../test/proxied-app.js';
import { createHandler } from '../index.js';

it.each(['GET', 'POST'])("sends no %s to another app that has taken a deleted project's port", async (method) => {
  const { app, builder, visit } = await proxiedApp();
  // So the proxy goes on trusting its last lookup.
  stopClock();
  expect((await visit()).text).toBe('From the app');
  await builder.projects.delete('app');
  app.stop();
  const seen = [];
  const other = createServer((request, response) => response.end(`${seen.push(request.url)}`));
  await once(other.listen(app.port, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());

  expect([(await visit('/', { method })).status, seen]).toEqual([404, []]);
});

it('ends the old address and its sockets when the key is rotated, and gives clients the new one', async () => {
  const { builder, proxy, visit, connect, origin } = await proxiedApp();
  const handler = createHandler(builder, { authorize: () => ({ id: 'a' }), previews: proxy });
  const client = createClient({ url: `${(await listen(handler.listener)).url}/vibe` });
  const watcher = client.watch('app');
  onTestFinished(watcher.subscribe(() => {}));
  await expect.poll(() => watcher.getSnapshot().preview.url).toBe(origin);
  const { socket } = await connect();
  const closed = once(socket, 'close');
  stopClock();

  const { previewUrl } = await client.projects.rotatePreviewKey('app');

  await closed;
  expect((await visit()).status).toBe(404);
  expect((await visit('/', { headers: { host: new URL(previewUrl).host } })).text).toBe('From the app');
  expect((await until(client.events('app'), 'preview_key_rotated')).at(-1).url).toBe(previewUrl);
  await vi.waitFor(() => expect(watcher.getSnapshot().preview.url).toBe(previewUrl), 30_000);
});
