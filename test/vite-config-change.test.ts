import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { edit, launchAt, realProject, write } from './support/real-project.js';

const DONE = { text: 'Done.' };
const RESTART = { name: 'restart_preview', input: {} };
const heading = (text: string) => write('src/App.tsx', `export default () => <h1>${text}</h1>;`);

/** Stops the server's clock as it begins to close, so that its short wait for pages lasts until `/resume`. */
const HOLD_CLOSE = `{
  name: 'hold-close',
  configureServer({ watcher, middlewares }) {
    const { now } = Date;
    let state = 'serving';
    const close = watcher.close.bind(watcher);
    watcher.close = () => {
      const time = now();
      if (state === 'serving') Date.now = () => time;
      state = 'closing';
      return close();
    };
    middlewares.use('/state', (_request, response) => response.end(state));
    middlewares.use('/resume', (_request, response) => response.end('resumed', () => (Date.now = now)));
  },
}`;

describe.runIf(has('Chromium', chromiumPath))('a change to vite.config.ts', { timeout: 300_000 }, () => {
  it('leaves the old server, under its own launch id, to answer pages that are reloading', async () => {
    const { prompt } = await realProject(
      scriptedModel([
        { calls: [heading('Soup'), edit('vite.config.ts', 'plugins: [', `plugins: [${HOLD_CLOSE}, `), RESTART] },
        DONE,
        { calls: [heading('Stew'), edit('vite.config.ts', 'hold-close', 'renamed')] },
        DONE,
      ]),
    );
    const { url } = await prompt('A menu');
    const get = (path: string) => fetch(url + path).then((reply) => reply.text());
    const launch = await launchAt(url);
    const { page } = await openPage('about:blank');
    await Promise.all([page.waitForEvent('console', (log) => log.text() === '[vite] connected.'), page.goto(url)]);

    await prompt('Stew instead');

    await expect.poll(() => get('/state')).toBe('closing');
    expect(await launchAt(url)).toBe(launch);
    expect(await get('/')).toContain(launch);
    await get('/resume');
    await expect.poll(() => launchAt(url)).not.toBe(launch);
    await page.getByRole('heading', { name: 'Stew' }).waitFor();
  });

  it("may turn on Vite's bundled dev mode", async () => {
    const bundled = edit('vite.config.ts', 'plugins: [', 'experimental: { bundledDev: true },\n  plugins: [');
    const { prompt } = await realProject(scriptedModel([{ calls: [heading('Soup'), bundled, RESTART] }, DONE]));
    const { url } = await prompt('A menu');
    const { page } = await openPage(url);

    await page.getByRole('heading', { name: 'Soup' }).waitFor();
  });
});
