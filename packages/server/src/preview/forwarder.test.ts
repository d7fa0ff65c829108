import { once } from 'node:events';
import type { OutgoingHttpHeaders, RequestListener } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { begin } from '../../test/preview-servers.js';
import { NAVIGATION, proxiedApp, TOKEN } from '../../test/proxied-app.js';

const PAGE = '<!doctype html><head><title>Café</title></head>';
const WITH_SCRIPT = PAGE.replace('<head>', '<head><script src="/__buildloop/frame.js"></script>');
const HTML = { 'content-type': 'text/html' };
const CREDENTIALS = {
  cookie: 'session=secret',
  authorization: 'Bearer secret',
  'proxy-authorization': 'Basic secret',
  'x-forwarded-for': 'secret',
  'x-amzn-oidc-data': 'secret',
  referer: 'https://app.test/?secret',
  [TOKEN.name]: 'secret',
};

const answering =
  (headers: OutgoingHttpHeaders, body: string | Buffer = '', status = 200): RequestListener =>
  (_request, response) =>
    response.writeHead(status, { 'content-length': Buffer.byteLength(body), ...headers }).end(body);

describe('a request on its way to the app', () => {
  it("keeps its method, path, query and body, and takes the dev server's own Host and Origin", async () => {
    const { visit, app, origin } = await proxiedApp((request, response) => request.pipe(response));
    const body = 'é'.repeat(200_000);
    const answer = await visit('/a%20b/c.ts?raw&t=1', { method: 'PUT', headers: { origin }, body });
    expect(answer.text).toBe(body);
    const headers = { host: `127.0.0.1:${app.port}`, origin: app.url };
    expect(app.seen).toMatchObject([{ method: 'PUT', url: '/a%20b/c.ts?raw&t=1', headers }]);
  });

  it('keeps a foreign Origin on a read, for the dev server to judge', async () => {
    const { visit, app } = await proxiedApp();
    await visit('/index.bundle', { headers: { origin: 'https://other.test' } });
    expect(app.seen[0].headers.origin).toBe('https://other.test');
  });

  it("has the sandbox's token and none of the host's credentials, on a socket too", async () => {
    const { visit, connect, app } = await proxiedApp();
    await visit('/', { headers: { ...CREDENTIALS, 'accept-language': 'fr' } });
    await connect('/', { headers: { ...CREDENTIALS, 'accept-language': 'fr' } });
    expect(app.seen).toHaveLength(2);
    for (const { headers, rawHeaders } of app.seen) {
      expect(headers).toMatchObject({ [TOKEN.name]: TOKEN.value, 'accept-language': 'fr' });
      expect(rawHeaders.join()).not.toContain('secret');
    }
  });

  it('has the further headers that the host names, and then cookies stay on their subdomain', async () => {
    const { visit, app } = await proxiedApp(
      answering({ 'set-cookie': ['a=1; Domain=localhost; Path=/', 'domain=2'] }),
      {
        forwardHeaders: ['Cookie'],
      },
    );
    const { headers } = await visit('/', { headers: CREDENTIALS });
    expect(app.seen[0].headers.cookie).toBe(CREDENTIALS.cookie);
    expect(app.seen[0].headers.authorization).toBeUndefined();
    const frameable = 'Secure; SameSite=None; Partitioned';
    expect(headers['set-cookie'].filter((cookie) => !cookie.startsWith('__Host-buildloop-'))).toEqual([
      `a=1; Path=/; ${frameable}`,
      `domain=2; ${frameable}`,
    ]);
  });

  it("has the cookies that the app has set, and none of the host's, though they share a name", async () => {
    const forged = '__Host-buildloop-x=anything';
    const { visit, app } = await proxiedApp(
      answering({ 'set-cookie': ['session=mine; SameSite=Lax; Max-Age=60', forged] }),
    );
    const set = (await visit()).headers['set-cookie'];
    expect(set).toEqual([
      expect.stringMatching(/^session=mine; Max-Age=60; Secure/),
      expect.stringContaining('Max-Age=60'),
    ]);
    const jar = set.map((cookie) => cookie.split(';')[0]).join('; ');
    await visit('/', { headers: { cookie: `session=secret; ${jar}; other=secret` } });
    await visit('/', { headers: { cookie: jar.replace('__Host-', '') } });
    expect(app.seen.map(({ headers }) => headers.cookie)).toEqual([undefined, 'session=mine', undefined]);
  });

  it('has the headers that its page has set, but for those that are not a page’s to set', async () => {
    const { visit, app } = await proxiedApp();
    const own = {
      authorization: 'Bearer own',
      cookie: 'secret',
      host: 'secret',
      'x-forwarded-for': 'secret',
      [TOKEN.name]: 'secret',
    };
    const marked = Object.entries(own).map(([name, value]) => [`x-buildloop-page-${name}`, value]);
    await visit('/', { headers: { ...CREDENTIALS, ...Object.fromEntries(marked) } });
    expect(app.seen[0].headers.authorization).toBe('Bearer own');
    expect(app.seen[0].rawHeaders.join()).not.toContain('secret');
  });

  it('delivers the chunked body of a GET as a body', async () => {
    const { visit } = await proxiedApp((request, response) => request.pipe(response));
    expect((await visit('/', { headers: { 'transfer-encoding': 'chunked' }, body: 'Hello' })).text).toBe('Hello');
  });

  it('is sent again after a dropped connection only if it is a read', async () => {
    const { visit, app } = await proxiedApp((request, response) =>
      request.url === '/' ? response.end() : request.socket.destroy(),
    );
    expect((await visit('/drop')).status).toBe(502);
    expect((await visit('/drop', { method: 'POST', body: 'a=1' })).status).toBe(502);
    expect(app.seen.filter(({ url }) => url === '/drop').map(({ method }) => method)).toEqual(['GET', 'GET', 'POST']);
  });
});

describe('an answer on its way to the browser', () => {
  it("may be framed only by the host's pages, and keeps the rest of its policy", async () => {
    const policies = ["img-src 'self'; frame-ancestors 'none'", "script-src 'none'; FRAME-ANCESTORS *"];
    const { visit, origin } = await proxiedApp(
      answering({ 'x-frame-options': 'DENY', 'content-security-policy': policies }),
      { origins: ['https://app.test/'] },
    );
    const { headers } = await visit();
    expect(headers['x-frame-options']).toBeUndefined();
    expect(headers['content-security-policy']).toBe(
      `img-src 'self', script-src ${origin}/__buildloop/, frame-ancestors 'self' https://app.test`,
    );
  });

  it('may be framed by no other page, unless the host names some', async () => {
    const { visit } = await proxiedApp(answering({ 'referrer-policy': 'unsafe-url' }));
    const headers = { 'content-security-policy': "frame-ancestors 'self'", 'referrer-policy': 'same-origin' };
    expect(await visit()).toMatchObject({ status: 200, headers });
    expect(await visit('/__buildloop/other')).toMatchObject({ status: 404, headers });
  });

  it('has no token or order for a load balancer, on a socket too', async () => {
    const unwanted = {
      [TOKEN.name]: TOKEN.value,
      'clear-site-data': '"*"',
      'strict-transport-security': 'max-age=1',
      'x-accel-redirect': '/internal',
    };
    const given = { ...unwanted, 'x-app': 'kept' };
    const { visit, connect, app } = await proxiedApp(answering(given));
    app.webSockets.on('headers', (lines) => lines.push(...Object.entries(given).map((pair) => pair.join(': '))));
    for (const { headers } of [await visit(), (await connect()).handshake])
      expect(Object.keys(given).filter((name) => name in headers)).toEqual(['x-app']);
  });

  it("redirects to the preview's own address in place of the dev server's, and is never followed", async () => {
    const { visit, app, origin } = await proxiedApp(({ url = '' }, response) =>
      response.writeHead(302, { location: decodeURIComponent(url.slice('/?'.length)) }).end(),
    );
    const redirect = async (to: string) => (await visit(`/?${encodeURIComponent(to)}`)).headers.location;
    expect(await redirect(`${app.url}/cups?a=1#b`)).toBe(`${origin}/cups?a=1#b`);
    expect(await redirect(`//127.0.0.1:${app.port}/cups`)).toBe(`${origin}/cups`);
    for (const to of ['/cups', '../cups', 'https://other.test/cups', 'http://']) expect(await redirect(to)).toBe(to);
    expect(app.seen).toHaveLength(6);
  });

  it("is passed on if it is the app's own 502", async () => {
    const { visit } = await proxiedApp(({ url }, response) => response.writeHead(url === '/' ? 200 : 502).end('Mine'));
    expect(await visit('/api')).toMatchObject({ status: 502, text: 'Mine' });
  });

  it('streams, and ends at the app when the browser leaves', async () => {
    const { port, host, app } = await proxiedApp((_request, response) => response.write('data: 1\n\n'));
    const stream = await begin(port, '/events', { headers: { host } });
    expect(String(await once(stream, 'data'))).toBe('data: 1\n\n');
    stream.destroy();
    await expect.poll(() => app.sockets.size).toBe(0);
  });

  it('is cut, and does not look whole, when the app breaks off', async () => {
    const { port, host, app, errors } = await proxiedApp((_request, response) => response.write('Half'));
    const stream = await begin(port, '/file.txt', { headers: { host } });
    app.stop();
    await expect(stream.toArray()).rejects.toThrow('aborted');
    expect(errors).toEqual([]);
  });
});

describe('the script in a page', () => {
  it.each([
    ['identity', Buffer.from(PAGE)],
    ['gzip', gzipSync(PAGE)],
    ['deflate', deflateSync(PAGE)],
    ['br', brotliCompressSync(PAGE)],
  ])('goes into a page that comes as %s', async (encoding, body) => {
    const { visit, app } = await proxiedApp(answering({ ...HTML, 'content-encoding': encoding, etag: '"1"' }, body));
    const { text, headers } = await visit('/', {
      headers: { ...NAVIGATION, 'accept-encoding': 'gzip', 'if-none-match': '"1"' },
    });
    expect(text).toBe(WITH_SCRIPT);
    expect(headers['cache-control']).toBe('no-store');
    expect(['content-encoding', 'content-length', 'etag'].filter((name) => name in headers)).toEqual([]);
    expect(app.seen[0].headers['accept-encoding']).toBe('identity');
    expect(app.seen[0].headers['if-none-match']).toBeUndefined();
  });

  it.each([
    ['a script', { 'content-type': 'text/javascript' }, NAVIGATION],
    ['a download', { ...HTML, 'content-disposition': 'attachment' }, NAVIGATION],
    ['an unknown encoding', { ...HTML, 'content-encoding': 'other' }, NAVIGATION],
    ['HTML that a script fetches', HTML, { 'sec-fetch-dest': 'empty', 'sec-fetch-mode': 'cors' }],
  ])('stays out of %s', async (_what, given, headers) => {
    const { visit } = await proxiedApp(answering({ ...given, etag: '"1"' }, PAGE));
    expect(await visit('/', { headers })).toMatchObject({ text: PAGE, headers: { ...given, etag: '"1"' } });
  });

  it('goes into a page for a browser on plain HTTP, which does not say what it fetches', async () => {
    const { visit } = await proxiedApp(answering(HTML, PAGE));
    expect((await visit('/', { headers: { accept: 'text/html,*/*' } })).text).toBe(WITH_SCRIPT);
  });
});

describe('a WebSocket', () => {
  it('keeps its subprotocol and query, and carries messages and the closing code', async () => {
    const { connect, app } = await proxiedApp();
    const { socket } = await connect('/?token=a%2Bb', {}, ['vite-hmr']);
    expect(socket.protocol).toBe('vite-hmr');
    const headers = { host: `127.0.0.1:${app.port}`, origin: app.url };
    expect(app.seen).toMatchObject([{ url: '/?token=a%2Bb', headers }]);

    socket.send('ping');
    expect(String((await once(socket, 'message'))[0])).toBe('echo ping');
    for (const inner of app.webSockets.clients) inner.close(4000);
    expect((await once(socket, 'close'))[0]).toBe(4000);
  });

  it('leaves neither side open when the other is cut', async () => {
    const { connect, app, errors } = await proxiedApp();
    (await connect()).socket.terminate();
    await expect.poll(() => app.sockets.size).toBe(0);

    const { socket } = await connect();
    for (const inner of app.sockets) inner.resetAndDestroy();
    expect((await once(socket, 'close'))[0]).toBe(1006);
    expect(errors).toEqual([]);
  });

  it('gets 502 when the app refuses it or is gone', async () => {
    const { connect, app } = await proxiedApp();
    await expect(connect('/refused')).rejects.toThrow('502');
    app.stop();
    await expect(connect()).rejects.toThrow('502');
  });
});
