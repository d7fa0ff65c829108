import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import {
  firstPage,
  hasChromium,
  messages,
  newBrowser,
  redirectTo,
  renderAt,
  SLOW,
  serve,
  suiteBrowser,
} from '../../test/fixtures.js';
import { reachingOut, WAYS_OUT } from '../../test/reaching-out.js';

const headers = { 'x-preview-token': 'secret' };

describe.runIf(hasChromium)('confinement', SLOW, () => {
  const browser = suiteBrowser();

  it('lets nothing reach another origin, by any of the ways that reach an allowed one', async () => {
    const [allowed, other] = [await serve({ '*': '' }), await serve({ '*': '' })];
    const lenient = newBrowser({ allowedOrigins: [allowed.url] });
    const hasAllArrived = () => WAYS_OUT.every((way) => allowed.paths().includes(`/${way}`));
    const app = await serve(reachingOut([other.url, allowed.url], hasAllArrived));
    const { pages } = await renderAt(lenient, app.url, { headers });

    expect(allowed.paths()).toEqual(expect.arrayContaining(WAYS_OUT.map((way) => `/${way}`)));
    expect(other.connections).toBe(0);
    expect(pages).toEqual([{ path: '/', errors: [], blocked: [other.url] }]);
    expect(allowed.requests.filter((request) => 'x-preview-token' in request.headers)).toEqual([]);
    for (const path of ['/', '/worker.js', '/from-worker']) {
      expect(app.requests.find(({ url }) => url === path)?.headers, path).toMatchObject(headers);
    }
  });

  it("sends the headers with the preview's WebSocket too, when no other origin is allowed", async () => {
    const app = await serve({
      '/': `<script>new WebSocket('ws://' + location.host + '/socket').onclose = () => document.body.append('Hi')</script>`,
    });
    await renderAt(browser, app.url, { headers });
    expect(app.paths()).toContain('/socket');
    for (const request of app.requests) expect(request.headers).toMatchObject(headers);
  });

  it("takes another name for the preview's port for another origin", async () => {
    const app = await serve({ '/': `Hi<script>fetch('http://localhost:' + location.port + '/by-name')</script>` });
    const { pages } = await renderAt(browser, app.url);
    expect(pages[0]?.blocked).toEqual([app.url.replace('127.0.0.1', 'localhost')]);
    expect(app.paths()).not.toContain('/by-name');
  });

  it('sends no UDP for WebRTC or WebTransport, and no TCP for a relay', async () => {
    const udp = createSocket('udp4');
    let packets = 0;
    udp.on('message', () => packets++);
    await once(udp.bind(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void udp.close());
    const address = `127.0.0.1:${udp.address().port}`;
    const relay = await serve();
    const page = await firstPage(
      browser,
      `<script type="module">
        const turn = { urls: 'turn:${new URL(relay.url).host}?transport=tcp', username: 'a', credential: 'b' };
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${address}' }, turn] });
        peer.createDataChannel('chat');
        await peer.setLocalDescription();
        const transport = new WebTransport('https://${address}/');
        for (const failing of [transport.ready, transport.closed]) failing.catch(() => {});
        setTimeout(() => document.body.append('Tried'), 1500);
      </script>`,
    );
    expect(page).toEqual({ path: '/', errors: [] });
    expect([packets, relay.connections]).toEqual([0, 0]);
  });

  it.concurrent.for([
    ['a script', '<script>setTimeout(() => { location = "OTHER" })</script>'],
    ['a refresh', '<meta http-equiv="refresh" content="0; url=OTHER">'],
    ['a download', '<a id="a" download href="OTHER/file"></a><script>setTimeout(() => a.click())</script>'],
  ])('stays on a page that %s would take elsewhere', async ([, html = ''], { onTestFinished }) => {
    const other = await serve({}, onTestFinished);
    const page = await firstPage(browser, `Hi${html.replace('OTHER', other.url)}`, onTestFinished);
    expect(page).toEqual({ path: '/', errors: [], blocked: [other.url] });
    expect(other.connections).toBe(0);
  });

  it('cannot load a file of the host', async () => {
    const file = join(await tempFolder(), 'local.js');
    await writeFile(file, 'throw new Error("the file ran")');
    const { href } = pathToFileURL(file);
    const page = await firstPage(
      browser,
      `Hi<script src="${href}" onerror="throw 'refused'"></script><script>location = '${href}'</script>`,
    );
    expect(page.fault).toBeUndefined();
    expect(messages(page)).toEqual(['Uncaught refused']);
  });

  describe.concurrent('a blocked request', () => {
    it('for a font, image or frame does not excuse an error', async ({ onTestFinished }) => {
      const { url } = await serve({}, onTestFinished);
      const html = `<link rel="stylesheet" href="${url}/a.css"><img src="${url}/a.png"><iframe src="${url}"></iframe>
        <style>@font-face { font-family: a; src: url(${url}/a.woff2) } body { font-family: a }</style>
        Hi<script>oops()</script>`;
      const page = await firstPage(browser, html, onTestFinished);
      expect(messages(page)).toEqual(['ReferenceError: oops is not defined']);
      expect(page.blocked).toBeUndefined();
    });

    it('is no error when nothing handles its rejection', async ({ onTestFinished }) => {
      const { url } = await serve({}, onTestFinished);
      const html = `Hi<script>fetch('${url}/api'); import('${url}/lib.js');
        new Promise((_, onerror) => Object.assign(new Image(), { onerror, src: '${url}/a.png' }))</script>`;
      expect(await firstPage(browser, html, onTestFinished)).toEqual({ path: '/', errors: [], blocked: [url] });
    });

    it("does not hide the failure of a request to the app's own server", async ({ onTestFinished }) => {
      const { url } = await serve({}, onTestFinished);
      const page = await firstPage(
        browser,
        { '/': `<img src="${url}/a.png">Hi<script>fetch('/api')</script>`, '/api': ({ socket }) => socket.destroy() },
        onTestFinished,
      );
      expect(messages(page)).toEqual(['TypeError: Failed to fetch']);
    });

    it('is named beside what follows from it', async ({ onTestFinished }) => {
      const { url } = await serve({}, onTestFinished);
      const html = `<script src="${url}/chart.js"></script><script>new Chart()</script>`;
      expect(await firstPage(browser, html, onTestFinished)).toMatchObject({
        fault: 'blank',
        errors: [{ message: 'ReferenceError: Chart is not defined' }],
        blocked: [url],
      });
    });

    it('is named when the page itself redirects there', async ({ onTestFinished }) => {
      const other = await serve({}, onTestFinished);
      const page = await firstPage(browser, { '/': redirectTo(other.url) }, onTestFinished);
      expect(page).toMatchObject({ fault: 'unreachable', blocked: [other.url] });
      expect(other.connections).toBe(0);
    });
  });
});
