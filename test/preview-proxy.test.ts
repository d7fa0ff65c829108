import type { RequestListener } from 'node:http';
import { browserCheck } from '@buildloop/browser-check';
import { type ModelProvider, memoryBus, memoryStore, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { localSandbox } from '@buildloop/sandbox-local';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ask, listen, serveProxy } from '../packages/server/test/preview-servers.js';
import { proxiedApp, stopClock } from '../packages/server/test/proxied-app.js';
import { openPage } from './support/browser.js';
import { bestIsolation, chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { edit, prompter, sandboxRoot, write } from './support/real-project.js';

const APP_PATH = 'src/App.tsx';
const APP = `import { useState } from 'react';

function spill() {
  throw new Error('The cup has no bottom');
}

export default function App() {
  const [cups, setCups] = useState(0);
  return (
    <main>
      <h1>Coffee: {cups}</h1>
      <button type="button" onClick={() => setCups(cups + 1)}>Drink</button>
      <button type="button" onClick={spill}>Spill</button>
    </main>
  );
}
`;
const done = { text: 'Done.' };
const create = [{ calls: [write(APP_PATH, APP)] }, done];
const rename = (from: string, to: string) => [{ calls: [edit(APP_PATH, from, to)] }, done];

/** Builders that share a store, a bus and a sandbox root, as processes on one machine do. */
async function machine() {
  const root = await sandboxRoot();
  const [store, bus] = [memoryStore(), memoryBus()];
  return (model: ModelProvider, options: Partial<OrchestratorOptions> = {}) => {
    const provider = localSandbox({ root, isolation: bestIsolation });
    const connections: Awaited<ReturnType<typeof provider.create>>[] = [];
    const { create } = provider;
    provider.create = async (request) => connections[connections.push(await create.call(provider, request)) - 1];
    const builder = new Orchestrator({
      models: { default: model },
      sandbox: provider,
      checks: false,
      store,
      bus,
      ...options,
    });
    onTestFinished(() => builder.close());
    return { builder, prompt: prompter(builder), made: connections };
  };
}

/** A host's page on 127.0.0.1, which is another site than `*.localhost`. `show` frames the project `app` in it. */
async function hostPage(builder: Orchestrator) {
  const host = await listen((_request, response) => {
    response.setHeader('content-type', 'text/html');
    response.end('<link rel="icon" href="data:,"><iframe width="640" height="420"></iframe>');
  });
  const { proxy, server, errors: faults } = await serveProxy(builder, { origins: [host.url] });
  const { page, errors } = await openPage(host.url);
  const reached = new Set<string>();
  page.on('request', (request) => reached.add(new URL(request.url()).host));
  page.on('websocket', (socket) => reached.add(new URL(socket.url()).host));
  const frame = page.frameLocator('iframe');
  return {
    page,
    frame,
    server,
    errors,
    faults,
    reached,
    /** Empty in mid-reload. */
    heading: () =>
      frame
        .locator('h1')
        .textContent({ timeout: 1_000 })
        .catch(() => ''),
    async show(path = '/') {
      const project = await builder.projects.get('app');
      const url = proxy.urlOf({ previewKey: project?.previewKey ?? '' });
      await page
        .locator('iframe')
        .evaluate((node: HTMLIFrameElement, src) => node.setAttribute('src', src), url + path);
      return url;
    },
  };
}

describe.runIf(has('Chromium', chromiumPath))('a preview in a frame on another site', { timeout: 300_000 }, () => {
  it('hot-updates through the proxy, outlives its sandbox, and tells the next prompt what it threw', async () => {
    const model = scriptedModel([...create, ...rename('Coffee', 'Tea'), ...rename('Tea', 'Mate'), done]);
    const { builder, prompt, made } = (await machine())(model);
    await prompt('Count my cups');
    const { frame, heading, show, reached, errors, faults } = await hostPage(builder);
    const url = await show();

    // The count would not outlive a reload.
    await frame.getByText('Drink').click();
    await prompt('Tea instead');
    await expect.poll(heading).toBe('Tea: 1');
    expect([...reached]).toEqual([new URL(url).host]);
    expect(errors).toEqual([]);

    await made[0].destroy();
    await expect.poll(heading).toBe('Tea: 0');
    expect(made).toHaveLength(2);
    await frame.getByText('Drink').click();
    await prompt('Mate instead');
    await expect.poll(heading).toBe('Mate: 1');
    expect([...reached]).toEqual([new URL(url).host]);

    await frame.getByText('Spill').click();
    await expect.poll(() => builder.projects.history('app', { types: ['preview_errors'] })).toHaveLength(1);
    await prompt('It broke');
    const told = JSON.stringify(model.requests.at(-1)?.messages.at(-1));
    expect(told).toMatch(/<preview_errors>.*Error: The cup has no bottom\\n +at spill \(\/src\/App\.tsx:\d+/);
    expect(told).not.toContain('localhost');
    expect(faults).toEqual([]);
  });

  it("keeps the verdict from `working` while the app crashes on the user's own stored data", async () => {
    const count = (read) =>
      `const Walks = () => <h1>Walks: {${read}(JSON.parse(localStorage.walks ?? '[]')).map(String).length}</h1>;`;
    const BOUNDARY = `import { Component } from 'react';
      export default class App extends Component {
        state = { hasFailed: false };
        static getDerivedStateFromError = () => ({ hasFailed: true });
        render = () => (this.state.hasFailed ? <p>Sorry</p> : <Walks />);
      }`;
    const model = scriptedModel([
      ...[{ calls: [write(APP_PATH, `${count('')}\nexport default Walks;`)] }, done],
      ...[{ calls: [write(APP_PATH, `${BOUNDARY}\n${count('')}`)] }, done],
      done,
    ]);
    const browser = browserCheck({ executablePath: chromiumPath });
    const { builder, prompt } = (await machine())(model, { checks: true, browser });
    expect((await prompt('Count my walks')).verdict?.status).toBe('working');
    // In a private window, as the test's is, a frame on another site has no storage.
    const { proxy } = await serveProxy(builder);
    const { page } = await openPage(`${proxy.urlOf(await builder.projects.get('app'))}/walks`);
    const heading = () =>
      page
        .locator('h1')
        .textContent({ timeout: 1_000 })
        .catch(() => '');
    await expect.poll(heading).toBe('Walks: 0');
    await page.evaluate(() => {
      localStorage.walks = '{ "monday": 1 }';
      location.reload();
    });
    const reports = (type) => async () => (await builder.projects.history('app', { types: [type] })).at(-1);
    await expect.poll(reports('preview_errors')).toMatchObject({ page: '/walks' });

    expect((await prompt('It is blank')).verdict).toMatchObject({
      status: 'unverified',
      warnings: [expect.stringMatching(/^The page \/walks thr.* in the user's own browser.*map is not a function/s)],
    });
    await page.getByText('Sorry').waitFor();
    await expect
      .poll(async () => (await builder.projects.history('app', { types: ['preview_errors'] })).length)
      .toBe(2);
    expect(await reports('preview_recovered')()).toBeUndefined();

    await builder.files.write(
      'app',
      APP_PATH,
      `${count('Object.keys')}\nif (location.pathname !== '/') history.replaceState(0, '', '/');\nexport default Walks;`,
    );
    await expect.poll(heading).toBe('Walks: 1');
    await expect.poll(reports('preview_recovered')).toMatchObject({ page: '/walks' });
    expect((await builder.projects.check('app')).status).toBe('working');
  });

  it('wakes an idle project behind the starting page, at the same path', async () => {
    const join = await machine();
    const hasty = join(scriptedModel(create), { idleTimeoutMs: 200 });
    await hasty.prompt('Count my cups');
    const { builder } = join(scriptedModel([]));
    await expect.poll(() => builder.projects.history('app', { types: ['preview_stopped'] })).toHaveLength(1);

    const { page, heading, show, faults } = await hostPage(builder);
    const firstAnswer = page.waitForResponse(/cups/);
    const url = await show('/cups?size=large#top');
    expect((await firstAnswer).status()).toBe(503);
    await expect.poll(heading).toBe('Coffee: 0');
    expect(page.frames()[1].url()).toBe(`${url}/cups?size=large#top`);
    expect(faults).toEqual([]);
  });

  it('shows the repair of an app that was blank from the start', async () => {
    const broken = [write('src/menu.ts', 'export {};\n'), write(APP_PATH, `import { drink } from './menu';\n${APP}`)];
    const model = scriptedModel([
      ...[{ calls: [...broken, edit(APP_PATH, 'Coffee', '{drink}')] }, done],
      ...[{ calls: [write('src/menu.ts', "export const drink = 'Tea';\n")] }, done],
      ...rename('{drink}', 'Mate'),
    ]);
    const { builder, prompt } = (await machine())(model);
    await prompt('Count my cups');
    const { frame, heading, show } = await hostPage(builder);
    await show();
    await expect
      .poll(() => builder.projects.history('app', { types: ['preview_errors'] }))
      .toMatchObject([{ messages: [expect.stringContaining("export named 'drink'")] }]);

    await prompt('It is blank');
    await expect.poll(heading).toBe('Tea: 0');
    // From then on it hot-updates.
    await frame.getByText('Drink').click();
    await prompt('Mate instead');
    await expect.poll(heading).toBe('Mate: 1');
  });

  it('needs nothing from a Vite config, which the model may replace', async () => {
    const empty = [{ calls: [write('vite.config.ts', 'export default {};\n')] }, done];
    const { builder, prompt } = (await machine())(scriptedModel([...create, ...empty, ...rename('Coffee', 'Tea')]));
    await prompt('Count my cups');
    const { frame, heading, show, faults } = await hostPage(builder);
    await show();
    await frame.getByText('Drink').click();
    await expect.poll(heading).toBe('Coffee: 1');

    // Vite restarts itself for a new config.
    await prompt('Simplify the config');
    await expect.poll(heading).toBe('Coffee: 0');
    const { url: inner } = await prompt('Tea instead');
    await expect.poll(heading).toBe('Tea: 0');
    expect(faults).toEqual([]);

    // Vite lets any `*.localhost` in, so its check of the host shows only under another name.
    const { port } = await serveProxy(builder, { url: 'https://*.preview.test' });
    const headers = { host: `${(await builder.projects.get('app'))?.previewKey}.preview.test` };
    expect((await ask(Number(new URL(inner).port), '/', { headers })).status).toBe(403);
    expect((await ask(port, '/', { headers })).status).toBe(200);
  });

  it('follows the dev server from one process to another', async () => {
    const join = await machine();
    const first = join(scriptedModel([...create, ...rename('Coffee', 'Tea')]));
    const second = join(scriptedModel([...rename('Tea', 'Mate'), ...rename('Mate', 'Cocoa')]));
    const { url: before } = await first.prompt('Count my cups');
    const { frame, heading, show, faults } = await hostPage(second.builder);
    await show();
    await frame.getByText('Drink').click();
    await first.prompt('Tea instead');
    await expect.poll(heading).toBe('Tea: 1');

    const moved = await second.prompt('Mate instead');
    expect(moved.status).toBe('completed');
    expect(moved.url).not.toBe(before);
    await expect.poll(heading).toBe('Mate: 0');
    await expect.poll(() => fetch(before).then(Boolean, () => false)).toBe(false);

    await frame.getByText('Drink').click();
    await second.prompt('Cocoa instead');
    await expect.poll(heading).toBe('Cocoa: 1');
    expect(faults).toEqual([]);
  });
});

describe.runIf(has('Chromium', chromiumPath))("the proxy's own scripts", () => {
  const servePage: RequestListener = (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>The app</h1>');

  it("carry an app's own cookies and headers in a frame on another site, and none of the host's", async () => {
    const host = await listen((_request, response) =>
      response.setHeader('content-type', 'text/html').end('<iframe></iframe>'),
    );
    const app: RequestListener = (request, response) => {
      const { cookie, authorization, 'x-team': team } = request.headers;
      if (request.url === '/in') response.setHeader('set-cookie', 'session=ana; HttpOnly; SameSite=Lax').end();
      else if (request.url === '/out') response.setHeader('set-cookie', 'session=; Max-Age=0').end();
      else if (request.url === '/who') response.end([cookie, authorization, team].filter(Boolean).join());
      else servePage(request, response);
    };
    const { origin } = await proxiedApp(app, { origins: [host.url] });
    const { page } = await openPage(host.url);
    // As a load balancer would add.
    await page.setExtraHTTPHeaders({ authorization: 'Bearer host' });
    await page.locator('iframe').evaluate((frame, src) => frame.setAttribute('src', src), origin);
    await page.frameLocator('iframe').getByRole('heading', { name: 'The app' }).waitFor();

    const seen = await page.frames()[1].evaluate(async () => {
      const who = async (init?) => (await fetch('/who', init)).text();
      const byXhr = () =>
        new Promise((resolve) => {
          const request = Object.assign(new XMLHttpRequest(), { onload: () => resolve(request.responseText) });
          request.open('GET', '/who');
          request.setRequestHeader('X-Team', 'red');
          request.send();
        });
      await fetch('/in');
      const signedIn = [
        await who(),
        await who({ method: 'POST', body: 'a', headers: { Authorization: 'Bearer own' } }),
        await byXhr(),
      ];
      await fetch('/out');
      return [...signedIn, await who()];
    });
    expect(seen).toEqual(['session=ana', 'session=ana,Bearer own', 'session=ana,red', '']);
  });

  it('let a person wake a sleeping preview, and try again after a failed start', async () => {
    const { origin, devServer } = await proxiedApp(servePage, { isAwake: false });
    const pass = stopClock();
    const { page } = await openPage('about:blank');
    // A page that moves on by itself wakes nothing.
    await page.route('**/moved', (route) =>
      route.fulfill({ contentType: 'text/html', body: '<meta http-equiv="refresh" content="0; url=/">' }),
    );
    await page.goto(`${origin}/moved`, { waitUntil: 'commit' });
    devServer.crash = 'No such module';
    await page.getByRole('button', { name: 'Wake it' }).click();
    await page.getByRole('button', { name: /Try again in \d+ s/, disabled: true }).waitFor();

    devServer.crash = undefined;
    pass(20_000);
    await page.getByRole('button', { name: 'Try again', exact: true }).click();
    await page.getByRole('heading', { name: 'The app' }).waitFor();
    expect(devServer.starts).toBe(2);
  });

  it("report a stack without its bundle's query, which would crowd out the rest", async () => {
    const { origin, builder } = await proxiedApp(servePage);
    const { page } = await openPage(origin);
    const stack = `Error: No /cups?size=2\n    at spill (${origin}/entry.bundle?platform=web&root=src%2Fapp:96:17)`;
    await page.evaluate((stack) => reportError(Object.assign(new Error('No /cups?size=2'), { stack })), stack);
    await expect
      .poll(() => builder.projects.history('app', { types: ['preview_errors'] }))
      .toMatchObject([{ messages: ['Error: No /cups?size=2\n    at spill (/entry.bundle:96:17)'] }]);
  });
});
