import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type BrowserServer, chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  executablePath,
  firstPage,
  hasChromium,
  newBrowser,
  noAnswer,
  renderAt,
  SLOW,
  serve,
} from '../../test/fixtures.js';
import { watchedChromium } from '../../test/watched-chromium.js';

const healthy = { path: '/', errors: [] };

async function devToolsUrl(server: BrowserServer): Promise<string> {
  const [, profile = ''] =
    server
      .process()
      .spawnargs.join('\n')
      .match(/^--user-data-dir=(.*)$/m) ?? [];
  const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
  return `http://127.0.0.1:${port}`;
}

describe.runIf(hasChromium)('the shared browser', SLOW, () => {
  it('starts once, gives each check fresh storage, and comes back after it dies', async () => {
    const watched = await watchedChromium();
    const browser = newBrowser({ executablePath: watched.executablePath });
    const app = await serve({
      // A check's own reload may find what it has stored.
      '/': `Hi<script>if (!sessionStorage.a && (localStorage.a || document.cookie)) throw 1;
        sessionStorage.a = localStorage.a = document.cookie = "a=1"</script>`,
      '/slow': noAnswer,
    });
    expect(watched.launches()).toEqual([]);
    for (const _ of [1, 2]) expect((await renderAt(browser, app.url)).pages).toEqual([healthy]);
    expect(watched.launches()).toHaveLength(1);

    // Its death is not the app's fault.
    const cutShort = renderAt(browser, `${app.url}/slow`);
    await expect.poll(app.paths).toContain('/slow');
    process.kill(-(watched.launches()[0] as number), 'SIGKILL');
    await expect(cutShort).rejects.toMatchObject({ code: 'browser_unavailable', retryable: true });
    expect((await renderAt(browser, app.url)).pages).toEqual([healthy]);

    process.kill(-(watched.launches()[1] as number), 'SIGKILL');
    expect((await renderAt(browser, app.url)).pages).toEqual([healthy]);

    const closed = renderAt(browser, `${app.url}/slow`).catch((error) => error.code);
    await browser.close();
    expect(await closed).toBe('closed');
    await expect.poll(watched.processes).toEqual([]);
  });

  it('closes when idle', async () => {
    const watched = await watchedChromium();
    await firstPage(newBrowser({ executablePath: watched.executablePath, idleTimeoutMs: 100 }), 'Hi');
    expect(watched.launches()).toHaveLength(1);
    await expect.poll(watched.processes).toEqual([]);
  });

  it('finds where a page froze, ends its renderer, and spares the check beside it', async () => {
    const watched = await watchedChromium();
    const browser = newBrowser({ executablePath: watched.executablePath });
    const app = await serve({
      '/': 'Hi',
      '/frozen': 'Hi<script src="/spin.js"></script>',
      '/spin.js': '\n\nfor (;;) console.log("again");',
    });
    const [frozen, beside] = await Promise.all([renderAt(browser, `${app.url}/frozen`), renderAt(browser, app.url)]);
    expect(frozen.pages).toMatchObject([
      { fault: 'frozen', errors: [{ frames: [{ url: `${app.url}/spin.js`, line: 3 }] }] },
    ]);
    expect(beside.pages).toEqual([healthy]);
    await expect.poll(() => watched.processes().filter(({ isRenderer }) => isRenderer)).toEqual([]);
    expect(watched.launches()).toHaveLength(1);
  });

  it('lets a check leave the queue or be aborted, and starts a deadline only with its turn', async () => {
    const browser = newBrowser({ concurrency: 1, timeoutMs: 8_000 });
    const app = await serve({ '/': 'Hi', '/slow': noAnswer });
    const start = (path: string) => {
      const abort = new AbortController();
      const rendering = browser.render({ url: app.url + path, device: 'desktop' }, { signal: abort.signal });
      return { rendering, abort };
    };
    const [aborted, overdue, leaver, last] = [start('/slow'), start('/slow'), start('/leaver'), start('/')];
    leaver.abort.abort(new Error('left'));
    await expect(leaver.rendering).rejects.toThrow('left');
    await expect.poll(app.paths).toEqual(['/slow']);
    aborted.abort.abort(new Error('stopped'));
    await expect(aborted.rendering).rejects.toThrow('stopped');

    expect((await overdue.rendering).pages[0]?.fault).toBe('slow');
    expect(app.paths()).toEqual(['/slow', '/slow']);
    expect((await last.rendering).pages).toEqual([healthy]);
  });

  it.for(['ends by itself', 'is killed'])('goes with a host that %s', async (ending) => {
    const watched = await watchedChromium();
    const { url } = await serve({ '/': 'Hi' });
    const program = `
      import { browserCheck } from '${new URL('../../dist/index.js', import.meta.url)}';
      const [executablePath, url, ending] = process.argv.slice(1);
      const browser = browserCheck({ executablePath, idleTimeoutMs: 3_600_000 });
      await browser.render({ url, device: 'desktop' }, { signal: new AbortController().signal });
      if (ending === 'is killed') process.kill(process.pid, 'SIGKILL');`;
    const host = spawn(process.execPath, ['--input-type=module', '-e', program, watched.executablePath, url, ending], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    onTestFinished(() => void host.kill('SIGKILL'));
    expect(await once(host, 'exit')).toEqual(ending === 'is killed' ? [null, 'SIGKILL'] : [0, null]);
    expect(watched.launches()).toHaveLength(1);
    await expect.poll(watched.processes).toEqual([]);
  });

  it.for(['cdpEndpoint', 'playwrightEndpoint'])(
    'uses and confines a browser at a %s, and leaves it running',
    async (option) => {
      const server = await chromium.launchServer({
        executablePath,
        host: '127.0.0.1',
        args: ['--remote-debugging-port=0'],
      });
      onTestFinished(() => server.kill());
      const browser = newBrowser({
        [option]: option === 'cdpEndpoint' ? await devToolsUrl(server) : server.wsEndpoint(),
      });
      const other = await serve();
      const html = `Hi<script>fetch('${other.url}'); new WebSocket('${other.url.replace('http', 'ws')}'); oops()</script>`;
      expect(await firstPage(browser, html)).toMatchObject({
        errors: [{ message: 'ReferenceError: oops is not defined' }],
        blocked: [other.url],
      });
      expect(other.connections).toBe(0);
      await browser.close();
      expect(await firstPage(browser, 'Hi')).toEqual(healthy);
    },
  );
});
