import type { FlowStep } from '@buildloop/core';
import { afterAll, describe, expect, it } from 'vitest';
import { executablePath, hasChromium, type Pages, redirectTo, serve } from '../test/fixtures.js';
import { type AppSession, browserCheck } from './index.js';

const COUNTER = `<button onclick="this.textContent = 'Pressed'; localStorage.seen = 'Stored'">Press</button>
<p id="seen"></p><script>seen.textContent = localStorage.seen ?? 'Empty'</script>`;
const click = (target: string): FlowStep => ({ action: 'click', target });
const goto = (value: string): FlowStep => ({ action: 'goto', value });

describe.runIf(hasChromium)('a session', () => {
  const browser = browserCheck({ executablePath, timeoutMs: 50_000 });
  afterAll(() => browser.close());

  async function inSession(pages: Pages, work: (session: AppSession) => Promise<void>) {
    const app = { projectId: 'app', url: (await serve(pages)).url, device: 'desktop', isCopy: true } as const;
    await browser.session(app, { signal: new AbortController().signal }, work);
  }

  it("keeps each visitor's page and storage from one call to the next", () =>
    inSession({ '/': COUNTER }, async ({ use }) => {
      await use([click('Press')]);
      expect((await use([])).page?.snapshot).toContain('Pressed');
      await use([{ action: 'as', value: 'Ben' }]);
      expect(await use([{ action: 'reload' }])).toMatchObject({
        visitor: 'Ben',
        visitors: ['first', 'Ben'],
        page: { snapshot: expect.stringContaining('Empty') },
      });
      expect((await use([{ action: 'as', value: 'first' }, { action: 'reload' }])).page?.snapshot).toContain('Stored');
    }));

  it('shows no file, whether it is typed, linked, redirected to or framed, and stays on its page', () =>
    inSession(
      {
        '/': '<h1>Home</h1><a href="/code.js">Link</a><iframe src="/code.js"></iframe><a href="/export">Export</a>',
        '/code.js': 'const hiddenWord = 1;',
        '/moved': redirectTo('/code.js'),
        '/home': redirectTo('/'),
        '/untyped': (_request, response) => response.end('hiddenWord'),
        '/export': (_request, response) =>
          response.setHeader('content-disposition', 'attachment; filename=a.csv').end('a,b'),
      },
      async ({ use }) => {
        expect((await use([goto('/home')])).page?.path).toBe('/');
        for (const step of [goto('/code.js'), goto('/moved'), goto('/untyped'), click('Link')]) {
          const view = await use([step]);
          expect(JSON.stringify(view)).not.toContain('hiddenWord');
          expect(view.page).toMatchObject({ path: '/', snapshot: expect.stringContaining('Home') });
        }
        expect((await use([click('Export')])).lines[0]).toContain('It offered the download "a.csv"');
        const elsewhere = await serve({ '/': 'Elsewhere' });
        for (const address of [elsewhere.url, 'view-source:/code.js'])
          await expect(use([goto(address)])).rejects.toMatchObject({ code: 'invalid_input' });
        expect(elsewhere.connections).toBe(0);
      },
    ));

  it('goes on in a new tab, with the same storage, after a page has frozen', () =>
    inSession({ '/': `${COUNTER}<button onclick="setTimeout(() => { for (;;); })">Spin</button>` }, async ({ use }) => {
      expect((await use([click('Press'), click('Spin')])).lines.at(-1)).toContain('froze');
      expect((await use([])).page?.snapshot).toContain('Stored');
    }));
});
