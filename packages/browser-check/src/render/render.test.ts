import { describe, expect, it } from 'vitest';
import {
  firstPage,
  hasChromium,
  messages,
  newBrowser,
  noAnswer,
  redirectTo,
  renderAt,
  SLOW,
  serve,
  suiteBrowser,
} from '../../test/fixtures.js';

const later = (ms: number, code: string) => `<script>setTimeout(() => { ${code} }, ${ms})</script>`;

describe.runIf(hasChromium)('render', SLOW, () => {
  const browser = suiteBrowser();

  describe.concurrent('what counts as content', () => {
    it.for([
      ['text', 'Hello'],
      ['a canvas', '<canvas></canvas>'],
      ['an svg', '<svg width="40" height="40"><circle r="9" /></svg>'],
      ['a form control', '<input>'],
      ['a painted box', '<div style="width: 50px; height: 50px; background: teal"></div>'],
      ['text in a shadow root', '<div><template shadowrootmode="open">Hello</template></div>'],
      ['text in an element with no box', '<div style="display: contents">Hello</div>'],
      ['a fixed child of a collapsed box', '<div style="height: 0; overflow: hidden"><p style="position: fixed">Hi'],
      ['content that comes late', later(2_000, 'document.body.append("Hello")')],
      ['a page that never rests', '<p id="p"></p><script>setInterval(() => p.append("."), 20)</script>'],
      ['a page that asks first', '<script>alert("Hi"); if (confirm("Go?")) document.write("Hello")</script>'],
      ['a debugger statement', '<script>debugger</script>Hello'],
      ['a logged error', 'Hello<script>console.error("Each child needs a key", new Error("logged"))</script>'],
      ['a rejection handled late', `Hi<script>const p = Promise.reject(1)</script>${later(100, 'p.catch(() => {})')}`],
      ['a camera', 'Hi<script>navigator.mediaDevices.getUserMedia({ video: true })</script>'],
      ['a spinner with a long timer', `<p>Loading…</p>${later(60_000, '')}`],
      ['a worker', `Hello<script>new Worker('/worker.js')</script>`],
      ['a request that stays open', `Hello<script>fetch('/poll'); new EventSource('/poll')</script>`],
    ])('passes %s', async ([, html], { onTestFinished }) => {
      const pages = { '/': html as string, '/poll': noAnswer, '/worker.js': 'postMessage(1)' };
      expect(await firstPage(browser, pages, onTestFinished)).toEqual({ path: '/', errors: [] });
    });

    it.for([
      ['an empty root on a colour', '<style>body { background: navy; height: 50vh }</style><div id="root"></div>'],
      ['one colour over the screen', '<div style="position: fixed; inset: 0; background: navy"></div>'],
      ['a gradient over the screen', '<div style="position: fixed; inset: 0; background: linear-gradient(red, blue)">'],
      [
        'what is hidden in any way',
        `<p hidden>a</p><p style="opacity: 0">b</p><p style="visibility: hidden">c</p><input type="hidden">
         <p style="position: absolute; left: -999px">d</p><div style="height: 0; overflow: hidden"><p>e</p></div>`,
      ],
      ["Expo's error toast", '<div id="error-toast"><template shadowrootmode="open">A warning</template></div>'],
      ['a spinner that leaves nothing', `<p id="p">Loading…</p>${later(800, 'p.remove()')}`],
    ])('finds %s blank', async ([, html], { onTestFinished }) => {
      expect(await firstPage(browser, html as string, onTestFinished)).toEqual({
        path: '/',
        fault: 'blank',
        errors: [],
      });
    });
  });

  describe.concurrent('errors', () => {
    it('gives the place of a throw, counting from 1', async ({ onTestFinished }) => {
      const script = 'function save() {\n  throw new RangeError("too\\nfar");\n}\nsave();';
      const pages = { '/': 'Hi<script src="/(tabs)/app.js?t=1"></script>', '/(tabs)/app.js': script };
      const { url } = await serve(pages, onTestFinished);
      const at = `${url}/(tabs)/app.js?t=1`;
      expect((await renderAt(browser, url)).pages[0]?.errors).toEqual([
        {
          message: 'RangeError: too\nfar',
          frames: [
            { url: at, line: 2, column: 9 },
            { url: at, line: 4, column: 1 },
          ],
        },
      ]);
    });

    it('reports rejections, what is not an Error, and syntax errors', async ({ onTestFinished }) => {
      const page = await firstPage(
        browser,
        `Hi<script>Promise.reject({ code: 7 })</script><script>throw "text"</script>\n<script>let let</script>`,
        onTestFinished,
      );
      expect(messages(page)?.sort()).toEqual([
        expect.stringMatching(/^SyntaxError/),
        'Uncaught Object { code: 7 }',
        'Uncaught text',
      ]);
      expect(page.errors.find(({ message }) => message.startsWith('Syntax'))?.frames[0]?.line).toBe(2);
    });

    it("reports a worker's error", async ({ onTestFinished }) => {
      const pages = { '/': `Hi<script>new Worker('/w.js')</script>${later(2_000, '')}`, '/w.js': 'missing()' };
      expect(messages(await firstPage(browser, pages, onTestFinished))).toEqual([
        expect.stringContaining('missing is not defined'),
      ]);
    });

    it('merges repeats, and bounds number and size', async ({ onTestFinished }) => {
      const script = `for (let i = 0; i < 300; i++) reportError(new Error(i < 150 ? 'same' : i + 'x'.repeat(5000)))`;
      const found = messages(await firstPage(browser, `Hi<script>${script}</script>`, onTestFinished)) ?? [];
      expect(found.filter((message) => message === 'Error: same')).toHaveLength(1);
      expect(found).toHaveLength(10);
      expect(found[1]).toHaveLength(1_001);
    });

    it('catches a throw that follows a spinner', async ({ onTestFinished }) => {
      const page = await firstPage(browser, `<h1>Shop</h1>◌${later(2_000, 'items.map()')}`, onTestFinished);
      expect(messages(page)).toEqual(['ReferenceError: items is not defined']);
    });

    it('waits for a page that works without rest and shows no change', async ({ onTestFinished }) => {
      const script = `const { port1, port2 } = new MessageChannel(), start = Date.now();
        port1.onmessage = () => {
          if (Date.now() - start > 2000) return console.error('Maximum update depth exceeded.');
          for (const turn = Date.now(); Date.now() - turn < 20; );
          port2.postMessage(0);
        };
        port2.postMessage(0)`;
      const page = await firstPage(browser, `Hi<script>${script}</script>`, onTestFinished);
      expect(messages(page)).toEqual(['Maximum update depth exceeded.']);
    });

    it('goes on past a page with a shared worker', async ({ onTestFinished }) => {
      const pages = {
        '/': `<a href="/next">Next</a><script>new SharedWorker('/s.js')</script>`,
        '/s.js': '',
        '/next': 'Hi',
      };
      const { url } = await serve(pages, onTestFinished);
      expect((await renderAt(browser, url)).pages.map(({ path }) => path)).toEqual(['/', '/next']);
    });

    it('names the script that a blank page lacks', async ({ onTestFinished }) => {
      const page = await firstPage(browser, '<script type="module" src="/main.js"></script>', onTestFinished);
      expect(page.fault).toBe('blank');
      expect(messages(page)).toEqual(['The script /main.js did not load: the server answered 404.']);
    });

    it('judges a page that reloads itself on its last load', async ({ onTestFinished }) => {
      const html = `Hi<script>
        if (!sessionStorage.healed) {
          sessionStorage.healed = 1;
          setInterval(() => location.reload(), 900);
          throw new Error('false alarm');
        }
        throw new Error('real')</script>`;
      expect(messages(await firstPage(browser, html, onTestFinished))).toEqual(['Error: real']);
    });
  });

  describe.concurrent('a page that does not load', () => {
    it.for([
      ['an error status', {}, 'the server answered 404'],
      ['a dropped connection', { '/': (request) => request.socket.destroy() }, 'net::ERR_'],
    ] as [string, Parameters<typeof serve>[0] & object, string][])(
      'is unreachable after %s',
      async ([, pages, why], { onTestFinished }) => {
        const page = await firstPage(browser, pages, onTestFinished);
        expect(page.fault).toBe('unreachable');
        expect(messages(page)).toEqual([expect.stringContaining(why)]);
      },
    );

    it('is unstable after endless reloads', async ({ onTestFinished }) => {
      const page = await firstPage(browser, `Hi${later(30, 'location.reload()')}`, onTestFinished);
      expect([page.fault, messages(page)]).toEqual(['unstable', ['It keeps reloading itself.']]);
    });

    it.for([
      ['a server that does not answer', noAnswer],
      [
        'a page that waits without working',
        `Hi<script>const x = new XMLHttpRequest(); x.open('GET', '/wait', false); x.send()</script>`,
      ],
    ])('is only slow at the deadline, with %s', async ([, first], { onTestFinished }) => {
      const page = await firstPage(
        newBrowser({ timeoutMs: 1_000 }, onTestFinished),
        { '/': first, '/wait': noAnswer },
        onTestFinished,
      );
      expect(page).toEqual({ path: '/', fault: 'slow', errors: [] });
    });
  });

  describe.concurrent('routes', () => {
    it('opens the routes that pages link to, and nothing else', async ({ onTestFinished }) => {
      const other = await serve({}, onTestFinished);
      const links = ['/a?tab=2', '#/hash', '#top', '#/', '/a?tab=2#part', '/cv.pdf', 'mailto:a@example.com', other.url];
      const site = await serve(
        {
          '/': `${[...links, '/export', '/old'].map((href) => `<a href="${href}">link</a>`).join('')}
            <a download href="/data">save</a><script>if (location.hash) throw new Error('on the hash route')</script>`,
          '/a': '<a href="/">home</a><a href="deep">deeper</a>',
          '/deep': 'Deep<script>throw new Error("two links away")</script>',
          '/old': redirectTo('/'),
          '/export': (_request, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('1'),
        },
        onTestFinished,
      );
      const { pages } = await renderAt(browser, site.url);
      expect(pages.map((page) => [page.path, page.fault, messages(page)])).toEqual([
        ['/', undefined, []],
        ['/a?tab=2', undefined, []],
        ['/#/hash', undefined, ['Error: on the hash route']],
        ['/old', undefined, []],
        ['/deep', undefined, ['Error: two links away']],
      ]);
      expect(site.paths().filter((path) => path === '/cv.pdf' || path === '/data')).toEqual([]);
    });

    it('opens the routes that it is given, and says which it did not reach', async ({ onTestFinished }) => {
      const { url } = await serve({ '/': '<a href="/pots/7">Pot</a>', '*': 'Hi' }, onTestFinished);
      const options = { signal: new AbortController().signal, routes: ['/', '/admin', '/pots/:id', '/beds/:id'] };
      const { pages, routes } = await browser.render({ url, device: 'desktop' }, options);
      expect(pages.map(({ unlinked }) => unlinked)).toEqual([undefined, undefined, true]);
      expect(routes).toEqual({ opened: ['/', '/pots/7', '/admin'], notReached: ['/beds/:id'] });
    });

    it('stops at maxRoutes, and does not spend them all on one list', async ({ onTestFinished }) => {
      const links = ['/items/ash', '/items/elm', '/items/oak', '/settings'].map((href) => `<a href="${href}">link</a>`);
      const { url } = await serve({ '*': links.join('') }, onTestFinished);
      const { pages } = await renderAt(newBrowser({ maxRoutes: 3 }, onTestFinished), url);
      expect(pages.map(({ path }) => path)).toEqual(['/', '/items/ash', '/settings']);
    });
  });

  it('uses a phone screen for a phone app', async () => {
    const { url } = await serve({ '/': 'Hi<script>throw innerWidth + " " + navigator.maxTouchPoints</script>' });
    expect(messages((await renderAt(browser, url, { device: 'phone' })).pages[0])).toEqual(['Uncaught 390 1']);
  });

  it('keeps the thumbnail small, even of noise', async () => {
    const { url } = await serve({
      '/': `<canvas id="c" width="427" height="267" style="width: 100%; image-rendering: pixelated"></canvas><script>
        const image = new ImageData(427, 267);
        image.data.forEach((_, i) => { image.data[i] = i % 4 === 3 ? 255 : Math.random() * 255 });
        c.getContext('2d').putImageData(image, 0, 0)</script>`,
    });
    const { thumbnail = '' } = await renderAt(browser, url);
    expect(thumbnail).toMatch(/^data:image\/jpeg;base64,\/9j\//);
    expect(thumbnail.length).toBeGreaterThan(5_000);
    expect(thumbnail.length).toBeLessThanOrEqual(30_000);
  });
});
