// What `npm start` runs: the built pages and /api, on one port.
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { migrate } from './migrate';

async function start(): Promise<void> {
  await migrate();
  const { app } = await import('./app');
  const site = new Hono()
    .route('/', app)
    .use(serveStatic({ root: 'dist' }))
    .get('/assets/*', (c) => c.notFound())
    .get('*', serveStatic({ path: 'dist/index.html' }));
  serve({ fetch: site.fetch, port: Number(process.env.PORT ?? 3000), hostname: process.env.HOST }, ({ port }) =>
    console.log(`Listening on http://localhost:${port}`),
  );
}

void start();
