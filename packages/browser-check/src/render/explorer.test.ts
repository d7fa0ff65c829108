import { describe, expect, it } from 'vitest';
import { hasChromium, newBrowser, renderAt, SLOW, serve, suiteBrowser } from '../../test/fixtures.js';

const button = (name, code = '') => `<button onclick="${code}">${name}</button>`;
const outcomes = ({ presses }) => Object.fromEntries(presses.map(({ label, status }) => [label, status]));

describe.runIf(hasChromium).concurrent('with no model', SLOW, () => {
  const browser = suiteBrowser();
  const render = async ({ onTestFinished }, html, app) =>
    renderAt(browser, (await serve({ '*': html }, onTestFinished)).url, app);

  it('each control is pressed, also after one that throws or takes the others away', async (test) => {
    const rendering = await render(
      test,
      `<h1>Soups</h1>${button('Delete all', 'menu.remove()')}${button('Crash', 'draw()')}
      <div id="menu">${button('Sort', "this.after('sorted')")}${button('Dead')}${button('More', 'rest.hidden = false')}
        <p id="rest" hidden><span role="link" onclick="history.pushState(0, '', '/deep')">Deep</span></div>`,
    );
    expect(outcomes(rendering)).toEqual({
      'button "Delete all"': 'responded',
      'button "Crash"': 'failed',
      'button "Sort"': 'responded',
      'button "Dead"': 'no_effect',
      'button "More"': 'responded',
      'link "Deep"': 'responded',
    });
    expect(rendering).toMatchObject({ pages: [{ errors: [] }], routes: { opened: ['/', '/deep'] }, notPressed: 0 });
  });

  it('the rows of a list count as one control', async (test) => {
    const rows = Array.from({ length: 300 }, (_, index) => `<li>Soup ${index} ${button('Like', "this.after('♥')")}`);
    expect((await render(test, rows.join(''))).presses).toHaveLength(1);
  });

  it('of many that run the same code, twelve are pressed and the rest counted', async (test) => {
    const rendering = await render(test, [...'abcdefghijklmno'].map((name) => button(name, 'alert()')).join(''));
    expect([rendering.presses.length, rendering.notPressed]).toEqual([12, 3]);
  });

  it("no press changes a server's data, on the app's origin or an allowed one", async ({ onTestFinished }) => {
    const api = await serve({ '*': 'ok' }, onTestFinished);
    const writes = [
      button('Save', "fetch('/write', { method: 'POST' }).then((reply) => reply.json())"),
      button('Delete', `fetch('${api.url}/write', { method: 'POST' })`),
      button('Track', "navigator.sendBeacon('/write')"),
      '<form method="post" action="/write"><button>Send</button></form>',
    ];
    const app = await serve({ '*': writes.join('') + button('Read', "fetch('/read')") }, onTestFinished);
    const rendering = await renderAt(newBrowser({ allowedOrigins: [api.url] }, onTestFinished), app.url);

    expect(rendering.presses.flatMap(({ status, errors }) => [status, ...errors])).toEqual([
      ...Array(4).fill('held'),
      'responded',
    ]);
    expect([...app.paths(), ...api.paths()].filter((path) => /write|read/.test(path))).toEqual(['/read']);
  });

  it.for([
    [{ maxControls: 2 }, { notPressed: 3, isCutShort: false }],
    [{ budgetMs: 1 }, { notPressed: 5, isCutShort: true }],
  ])('it keeps to %j, and says what it left', async ([options, left], { onTestFinished }) => {
    const { url } = await serve(
      { '/': [...'abcde'].map((name) => button(name, `this.after('${name}')`)).join('') },
      onTestFinished,
    );
    expect(await renderAt(newBrowser(options, onTestFinished), url)).toMatchObject(left);
  });

  it('a page that is too wide for a phone is a flaw, and so is a button with no name', async (test) => {
    const { flaws } = await render(
      test,
      '<p style="width: 600px">Wide</p><div style="overflow-x: auto"><p style="width: 900px">Scrolls</div><button onclick="alert()"><svg /></button>',
    );
    expect(flaws).toEqual([
      {
        path: '/',
        kind: 'accessibility',
        message: expect.stringMatching(/Buttons must have discernible text.*<button/),
      },
      {
        path: '/',
        kind: 'styles',
        message: expect.stringMatching(/375 px wide: <p> with the text "Wide" reaches to 608 px/),
      },
    ]);
  });

  it('in a phone app, so is text that is cut off', async (test) => {
    const html = '<div style="overflow: hidden"><p style="width: 500px">Wide</div>';
    expect([(await render(test, html)).flaws, (await render(test, html, { device: 'phone' })).flaws]).toMatchObject([
      [],
      [{ kind: 'styles' }],
    ]);
  });

  it('the allowed origins may depend on the project', async ({ onTestFinished }) => {
    const api = await serve({ '*': 'ok' }, onTestFinished);
    const { url } = await serve({ '/': `Hi<script>fetch('${api.url}').catch(() => {})</script>` }, onTestFinished);
    const origins = { paid: [api.url], free: [], wrong: ['*'] };
    const own = newBrowser({ allowedOrigins: async ({ projectId }) => origins[projectId] }, onTestFinished);
    const blockedFor = async (projectId) => (await renderAt(own, url, { projectId })).pages[0].blocked;

    expect([await blockedFor('paid'), await blockedFor('free'), api.paths()]).toEqual([undefined, [api.url], ['/']]);
    await expect(blockedFor('wrong')).rejects.toThrow('allowedOrigins.0: must be an origin');
  });
});
