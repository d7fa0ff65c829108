import { scriptedModel } from '@buildloop/core/testing';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { serveProxy } from '../packages/server/test/preview-servers.js';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, launchAt, realProject, write } from './support/real-project.js';

const DONE = { text: 'Done.' };
const heading = (text: string) => write('src/App.tsx', `export default () => <h1>${text}</h1>;`);
const RESTART = { name: 'restart_preview', input: {} };

const REVISION = '**/@buildloop/revision';

async function project(via: string, restart: { name: string; input: object } = RESTART) {
  const { builder, prompt } = await realProject(
    scriptedModel([{ calls: [heading('Soup')] }, DONE, { calls: [heading('Stew'), restart] }, DONE]),
  );
  const { url } = await prompt('A menu');
  const { page } = await openPage('about:blank');
  if (via === 'directly') return { page, prompt, url };
  const { proxy } = await serveProxy(builder);
  // The restart falls between two of the frame script's looks at the server.
  await page.route('**/__buildloop/status*', (route) => route.fulfill({ json: { state: 'ready', server: 'same' } }));
  return { page, prompt, url: proxy.urlOf(await builder.projects.get('app')) };
}

/** Opens the page while its modules are held back. They fail on `release()`, as those in flight at a restart do. */
async function openWithModulesHeld(page: Page, url: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  let loads = 0;
  page.on('request', (request) => request.isNavigationRequest() && loads++);
  await page.route(/\/(@vite\/client|@react-refresh|src\/main\.tsx)/, (route) =>
    loads > 1 ? route.continue() : released.then(() => route.abort()),
  );
  await Promise.all([page.waitForRequest('**/src/main.tsx*'), page.goto(url, { waitUntil: 'commit' })]);
  return { release, loads: () => loads };
}

describe.runIf(has('Chromium', chromiumPath))('a web preview that is still loading', { timeout: 300_000 }, () => {
  it.each(['directly', 'through the proxy'])('reloads if a restart breaks its modules, when opened %s', async (via) => {
    const { page, prompt, url } = await project(via);
    const { release } = await openWithModulesHeld(page, url);

    await prompt('Stew instead');
    release();

    await page.getByRole('heading', { name: 'Stew' }).waitFor();
  });

  it('keeps asking while the server is down, and follows a restart that Vite makes itself', async () => {
    const { page, prompt, url } = await project('directly', bash('echo >> vite.config.ts'));
    const launch = () => launchAt(url);
    const before = await launch();
    await page.route(REVISION, (route) => route.fulfill({ status: 503, body: 'Service Unavailable' }));
    const { release, loads } = await openWithModulesHeld(page, url);

    await Promise.all([page.waitForResponse(REVISION), release()]);
    await prompt('Stew instead');
    await expect.poll(launch).not.toBe(before);
    expect(loads()).toBe(1);
    await page.unroute(REVISION);

    await page.getByRole('heading', { name: 'Stew' }).waitFor();
  });

  it('reloads only once if a cache keeps giving it the old page, even one that clears its storage', async () => {
    const { page, prompt, url } = await project('directly');
    const body = (await (await fetch(url)).text()).replace('</head>', '<script>sessionStorage.clear()</script></head>');
    await prompt('Stew instead');
    let loads = 0;
    await page.route(`${url}/`, (route) => route.fulfill({ contentType: 'text/html', body }).then(() => loads++));
    await page.route('**/src/main.tsx*', (route) => route.abort());

    await page.goto(url, { waitUntil: 'commit' });
    await expect.poll(() => loads).toBeGreaterThan(1);
    await page.waitForLoadState('networkidle');

    expect(loads).toBe(2);
  });

  it('reloads if its socket comes too late for the server that it was loaded from', async () => {
    const { page, prompt, url } = await project('directly');
    let refuse: (() => void) | undefined;
    await page.routeWebSocket(/\?token=/, (socket) => {
      if (refuse) return void socket.connectToServer();
      // The new server turns away the old one's token.
      return new Promise<void>((resolve) => {
        refuse = () => resolve(void socket.connectToServer());
      });
    });
    await page.goto(url);
    await page.getByRole('heading', { name: 'Soup' }).waitFor();
    await expect.poll(() => refuse).toBeDefined();

    await prompt('Stew instead');
    refuse();

    await page.getByRole('heading', { name: 'Stew' }).waitFor();
  });

  it('does not reload if its modules fail on a server that has stayed up', async () => {
    const { page, url } = await project('directly');
    const { release, loads } = await openWithModulesHeld(page, url);

    const asked = page.waitForResponse(REVISION);
    release();
    await (await asked).finished();
    await page.evaluate('new Promise((wake) => setTimeout(wake, 200))');

    expect(loads()).toBe(1);
  });
});
