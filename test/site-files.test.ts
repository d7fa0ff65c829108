// How a site server answers for a release's files. The build is a stand-in's, which copies a folder.
import { randomBytes } from 'node:crypto';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { BuildloopError } from '@buildloop/core';
import { createSiteServer } from '@buildloop/server';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { siteNode } from './support/sites.js';

const SCRIPT = 'console.log("Sow in spring");\n'.repeat(100);
const CHUNK = '/assets/index-B4x_9-Qa.js';
const VIDEO = randomBytes(2_500_000);

async function published(files = {}, options = {}) {
  const node = await siteNode(options);
  await node.create({ [`out${CHUNK}~`]: SCRIPT, ...files });
  await node.releases.publish('app', { slug: 'shop' });
  return { ...node, get: (path, headers = {}, method = 'GET') => node.ask('shop', path, { headers, method }) };
}

it('answers a route with the page, and a missing file with a 404 that no cache keeps', async () => {
  const { get } = await published({
    'out/about/index.html': 'About',
    'out/terms.html': 'Terms',
    'out/cafe\u0301 #1.txt': 'Menu',
    'out/empty': '',
  });
  const texts = {
    ...{
      '/': 'Home',
      '/sowing/3?x=a.b': 'Home',
      '/api/notes': 'Home',
      '//other.invalid/': 'Home',
      '/%E0%A4%A': 'Home',
      '/__proto__': 'Home',
    },
    ...{
      '/about/index.html': 'About',
      '/about/': 'About',
      '/terms': 'Terms',
      '/caf%C3%A9%20%231.txt': 'Menu',
      '/cafe%CC%81%20%231.txt': 'Menu',
      '/empty': '',
    },
  };
  for (const [path, text] of Object.entries(texts))
    expect([path, await get(path)]).toMatchObject([path, { status: 200, text }]);
  expect(await get('//about?a')).toMatchObject({ status: 307, headers: { location: './about/?a' } });
  expect((await get('/users/ana.lee', { accept: 'text/html' })).text).toBe('Home');
  expect(await get('/assets/gone-12345678.js')).toMatchObject({
    status: 404,
    headers: { 'cache-control': 'no-store' },
  });
  expect(await get('/', {}, 'POST')).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
  expect((await get('http://other.invalid/')).status).toBe(400);
});

it('lets a cache keep a hashed file for good, and has it ask about any other', async () => {
  const expo = '/_expo/static/js/web/entry-0123456789abcdef0123456789abcdef.js';
  const { get } = await published({
    'out/assets/team-portrait.png': 'Copied',
    [`out${expo}~`]: '',
    'out/a.constructor': '',
  });
  const paths = [CHUNK, expo, '/', '/assets/team-portrait.png', '/a.constructor'];
  const [forGood, ask] = ['public, max-age=31536000, immutable', 'public, max-age=0, must-revalidate'];
  const answers = await Promise.all(paths.map((path) => get(path)));
  expect(answers.map(({ headers }) => [headers['cache-control'], headers['content-type']])).toEqual([
    [forGood, 'text/javascript; charset=utf-8'],
    [forGood, 'text/javascript; charset=utf-8'],
    [ask, 'text/html; charset=utf-8'],
    [ask, 'image/png'],
    [ask, 'application/octet-stream'],
  ]);
  const { etag } = answers[2].headers;
  expect(await get('/', { 'if-none-match': `"other", W/${etag}` })).toMatchObject({
    status: 304,
    text: '',
    headers: { etag },
  });
  expect((await get(CHUNK, { 'if-none-match': etag })).status).toBe(200);
});

it('compresses as the browser allows, with a tag for each form', async () => {
  const { get } = await published({ 'out/a.mp4': VIDEO });
  const [br, gzip, plain] = await Promise.all(
    ['gzip, deflate, br', 'br;q=0, GZIP', 'zstd'].map((offer) => get(CHUNK, { 'accept-encoding': offer })),
  );
  expect([brotliDecompressSync(br.bytes), gunzipSync(gzip.bytes), plain.bytes].map(String)).toEqual(
    Array(3).fill(SCRIPT),
  );
  expect([br, gzip, plain].map(({ headers }) => [headers['content-encoding'], headers.vary])).toEqual(
    ['br', 'gzip', undefined].map((encoding) => [encoding, 'Accept-Encoding']),
  );
  expect(new Set([br, gzip, plain].map(({ headers }) => headers.etag)).size).toBe(3);
  const video = await get('/a.mp4', { 'accept-encoding': 'br' });
  expect([video.headers['content-encoding'], video.bytes.equals(VIDEO)]).toEqual([undefined, true]);
  expect(await get('/a.mp4', {}, 'HEAD')).toMatchObject({ text: '', headers: { 'content-length': '2500000' } });
});

it('gives ranges, and reads only the pieces that they need', async () => {
  const { get, store } = await published({ 'out/a.mp4': VIDEO });
  const { etag } = (await get('/a.mp4', {}, 'HEAD')).headers;
  const getBlobs = vi.spyOn(store, 'getBlobs');
  const ranges = {
    '-10': [2_499_990, 2_500_000],
    '2400000-9999999': [2_400_000, 2_500_000],
    '1048575-1048576': [1_048_575, 1_048_577],
    '5-': [5, 2_500_000],
  };
  for (const [range, [start, end]] of Object.entries(ranges)) {
    const { status, headers, bytes } = await get('/a.mp4', { range: `bytes=${range}`, 'if-range': etag });
    expect([status, headers['content-range'], bytes.equals(VIDEO.subarray(start, end))]).toEqual([
      206,
      `bytes ${start}-${end - 1}/2500000`,
      true,
    ]);
    expect(getBlobs).toHaveBeenCalledTimes(start > 2_000_000 ? 1 : 3);
  }
  expect(await get('/a.mp4', { range: 'bytes=2500000-' })).toMatchObject({
    status: 416,
    headers: { 'content-range': 'bytes */2500000' },
  });
  expect((await get(CHUNK, { range: 'bytes=0-6', 'accept-encoding': 'br' })).text).toBe('console');
  for (const headers of [
    { range: 'bytes=0-6', 'if-range': '"old"' },
    { range: 'bytes=0-1,9-10' },
    { range: 'lines=0-1' },
  ])
    expect(await get(CHUNK, headers)).toMatchObject({ status: 200, text: SCRIPT });
});

it('serves no source map and no hidden file', async () => {
  const { get } = await published({
    'out/a.js': 'run("é");\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,c291cmNl',
    ...{
      'out/a.js.map': 'Source',
      'out/.env': 'A=1',
      'out/.well-known/security.txt': 'Contact',
      'out/level.map': 'Level',
    },
  });
  const answers = await Promise.all(
    ['/a.js', '/a.js.map', '/.env', '/.well-known/security.txt', '/level.map'].map((path) => get(path)),
  );
  expect(answers.map(({ status, text }) => status === 200 && text)).toEqual([
    'run("é");\n//# sourceMappingURL=',
    false,
    false,
    'Contact',
    'Level',
  ]);
});

it("serves a customer's own domain by the host's function, which gets only host names", async () => {
  const slugOf = vi.fn(async (name) =>
    name === 'down.example' ? Promise.reject(new Error('Down')) : { 'www.shop.example': 'Shop' }[name],
  );
  const { get, errors, sites } = await published({}, { sites: { slugOf } });
  const hosts = ['WWW.shop.example.:8080', 'other.example', 'a/b', 'x.shop.localhost', 'down.example'];
  expect(await Promise.all(hosts.map(async (host) => (await get('/', { host })).status))).toEqual([
    200, 404, 404, 404, 503,
  ]);
  expect(slugOf.mock.calls.flat().sort()).toEqual(['down.example', 'other.example', 'www.shop.example']);
  expect([errors, hosts.map(sites.owns)]).toEqual([[new Error('Down')], [false, false, false, true, false]]);
});

it('asks the store once for many missing files', async () => {
  const { get, store } = await published();
  const stopped = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 1_000);
  onTestFinished(() => stopped.mockRestore());
  const lookUp = vi.spyOn(store, 'getProjectBySlug');
  await Promise.all(Array.from({ length: 50 }, () => get('/favicon.ico')));
  expect(lookUp).toHaveBeenCalledOnce();
});

it('goes on with what it has while the store is down, and says 503 for the rest', async () => {
  const { get, store, faults } = await published();
  await get('/');
  for (const method of ['getProjectBySlug', 'getBlobs'])
    vi.spyOn(store, method).mockRejectedValue(new BuildloopError('store_unavailable', 'Down'));
  await expect.poll(async () => [(await get('/')).text, faults.length]).toEqual(['Home', 1]);
  expect(await get(CHUNK)).toMatchObject({ status: 503, headers: { 'cache-control': 'no-store' } });
});

it('serves a request that offers HTTP/2, and refuses a WebSocket and a bad option', async () => {
  const { get, port, builder } = await published();
  expect((await get('/', { connection: 'Upgrade', upgrade: 'h2c' })).text).toBe('Home');
  const socket = new WebSocket(`ws://127.0.0.1:${port}/api`, { headers: { host: 'shop.localhost' } });
  expect(await new Promise((resolve) => socket.on('error', resolve))).toMatchObject({
    message: expect.stringContaining('400'),
  });
  expect(() => createSiteServer(builder, { url: 'https://sites.example' })).toThrow('url: must be like');
});
