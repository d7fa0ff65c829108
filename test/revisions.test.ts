import { scriptedModel } from '@buildloop/core/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { realProject } from './support/real-project.js';

const APP = 'src/App.tsx';
const heading = (text: string, top = '') => `${top}\nexport default function App() {\n  return <h1>${text}</h1>;\n}\n`;
const square = (size: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;

describe.runIf(has('Chromium', chromiumPath))('a page on real Vite', { timeout: 300_000 }, () => {
  const cleanUps: (() => Promise<void>)[] = [];
  let builder: Awaited<ReturnType<typeof realProject>>['builder'];
  let url: string;
  beforeAll(async () => {
    ({ builder } = await realProject(scriptedModel([]), {}, (cleanUp) => cleanUps.unshift(cleanUp)));
    await builder.projects.create({ projectId: 'app' });
    ({ url } = await builder.projects.openPreview('app'));
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  const save = (path: string, content: string) => builder.files.write('app', path, content);

  it('shows a write that lands while it is loading', async () => {
    await save('src/slow.ts', 'export {};');
    await save(APP, heading('Soup', "import './slow';"));
    const { page } = await openPage('about:blank');
    let updated: Promise<unknown> | undefined;
    let letGo = () => {};
    const held = new Promise<void>((resolve) => (letGo = resolve));
    page.on('websocket', (socket) => {
      updated ??= socket.waitForEvent('framereceived', ({ payload }) => `${payload}`.includes(APP));
    });
    await page.route('**/src/slow.ts*', (route) => held.then(() => route.continue()));
    await Promise.all([page.waitForRequest('**/src/slow.ts*'), page.goto(url, { waitUntil: 'commit' })]);
    await expect.poll(() => Boolean(updated)).toBe(true);

    // The page has the old App, which has not run yet, so it drops the update.
    await save(APP, heading('Stew', "import './slow';"));
    await updated;
    letGo();

    await expect.poll(() => page.textContent('h1')).toBe('Stew');
  });

  it('shows the repair of an app that could not be linked, and takes hot updates from then on', async () => {
    await save('src/menu.ts', 'export {};');
    await save(APP, heading('{dish}', "import { dish } from './menu';"));
    const { page, errors } = await openPage(url);
    await expect.poll(() => errors.join()).toContain("export named 'dish'");

    await save('src/menu.ts', "export const dish = 'Leek';");
    await expect.poll(() => page.textContent('h1')).toBe('Leek');
    await page.waitForLoadState('networkidle');
    await page.evaluate('window.sameDocument = true');
    await save(APP, heading('{dish} soup', "import { dish } from './menu';"));

    await expect.poll(() => page.textContent('h1')).toBe('Leek soup');
    expect(await page.evaluate('window.sameDocument')).toBe(true);
  });

  const LAZY = `import { lazy } from 'react';
const Page = lazy(() => new Promise((resolve) => addEventListener('open', resolve)).then(() => import('./Page')));
export default function App() { return <Page />; }`;
  async function openLazily(page) {
    await page.waitForLoadState('networkidle');
    await page.addInitScript("setInterval(() => dispatchEvent(new Event('open')), 50)");
    await page.evaluate("dispatchEvent(new Event('open'))");
  }

  it('shows a write that lands while a lazy page is loading', async () => {
    await save('src/slow.ts', 'export {};');
    await save('src/Page.tsx', heading('Soup', "import './slow';"));
    await save(APP, LAZY);
    const { page } = await openPage('about:blank');
    const connected = page.waitForEvent('websocket');
    let letGo = () => {};
    const held = new Promise<void>((resolve) => (letGo = resolve));
    await page.route('**/src/slow.ts*', (route) => held.then(() => route.continue()).catch(() => {}));
    await page.goto(url);
    await Promise.all([page.waitForRequest('**/src/slow.ts*'), openLazily(page)]);

    const updated = (await connected).waitForEvent('framereceived', ({ payload }) => `${payload}`.includes('Page.tsx'));
    await save('src/Page.tsx', heading('Stew', "import './slow';"));
    await updated;
    letGo();

    await expect.poll(() => page.textContent('h1')).toBe('Stew');
  });

  it('shows the repair of a lazy page that could not be linked', async () => {
    await save('src/drinks.ts', 'export {};');
    await save('src/Page.tsx', heading('{drink}', "import { drink } from './drinks';"));
    await save(APP, LAZY);
    const { page, errors } = await openPage(url);
    await openLazily(page);
    await expect.poll(() => errors.join()).toContain("export named 'drink'");

    await save('src/drinks.ts', "export const drink = 'Tea';");
    await expect.poll(() => page.textContent('h1')).toBe('Tea');
  });

  it.each(['shot #2.png', 'what? 100% & more.png'])(
    'serves the upload %j, and nothing outside public/',
    async (name) => {
      await save(`public/${name}`, 'pixels');
      await save('private #1.txt', 'private');
      const served = await fetch(`${url}/${encodeURIComponent(name)}`);

      expect([served.headers.get('content-type'), await served.text()]).toEqual(['image/png', 'pixels']);
      expect(await (await fetch(`${url}/..%2Fprivate%20%231.txt`)).text()).not.toBe('private');
    },
  );

  it('shows a public file that is uploaded, replaced or restored, and stays as it is for one that it does not use', async () => {
    const logo = 'public/le café.svg';
    await save(APP, heading('<img src="/le café.svg" alt="" />Soup'));
    const { page } = await openPage(url);
    const width = () =>
      page
        .locator('img')
        .evaluate((image: HTMLImageElement) => image.naturalWidth)
        .catch(() => -1);
    await page.waitForLoadState('networkidle');

    const { checkpointId } = await save(logo, square(10));
    await expect.poll(width).toBe(10);
    await save(logo, square(20));
    await expect.poll(width).toBe(20);
    await builder.checkpoints.revert('app', checkpointId);
    await expect.poll(width).toBe(10);

    await page.waitForLoadState('networkidle');
    await page.evaluate('window.sameDocument = true');
    await save('public/unused.svg', square(30));
    await save(APP, heading('Stew'));
    await expect.poll(() => page.textContent('h1')).toBe('Stew');
    expect(await page.evaluate('window.sameDocument')).toBe(true);
  });
});
