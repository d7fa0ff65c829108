import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { poster } from './post.js';

it('follows a server that redirects, with the whole body', async () => {
  const paths = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    paths.push(request.url);
    if (request.url.startsWith('/old')) response.writeHead(308, { location: '/new' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const post = poster({ baseURL: `http://127.0.0.1:${server.address().port}/old`, model: 'any' });

  for (const body of ['é', 'two']) expect(await (await post(body, new AbortController().signal)).text()).toBe(body);
  // Only the first request is made twice.
  expect(paths.join(' ').replaceAll('/chat/completions', '')).toBe('/old /old /new /old /new');
});
