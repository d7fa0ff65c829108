import { describe, expect, it } from 'vitest';
import { callTool, hasChromium, jpegSize, newBrowser, SLOW, serve, suiteBrowser } from '../../test/fixtures.js';

const step = (action, target, value, more) => ({ action, target, value, ...more });
const [click, sees, seesNo, fill] = ['click', 'expect', 'expect_no', 'fill'].map((action) => step.bind(null, action));
const as = (name) => step('as', undefined, name);

const NOTES = `<label>Note <textarea id="note"></textarea></label><label><input type="checkbox"> Pinned</label>
  <button onclick="setTimeout(() => out.append(localStorage.note = note.value), 1800)">Save</button>
  <p id="out"></p><p>11 items, Milkshake, 5 € (a+b) "l'été" &gt;&gt; 牛乳です</p><script>out.append(localStorage.note ?? '')</script>`;
const SAVE = [fill('Note', 'Milk'), click('Save'), sees('Milk')];

describe.runIf(hasChromium).concurrent('a flow', SLOW, () => {
  const browser = suiteBrowser();
  const use = async ({ onTestFinished }, html, input) =>
    callTool(browser, 'use_app', input, await serve({ '/': html }, onTestFinished));
  const replay = (url, steps) =>
    browser.replay({ url, device: 'desktop' }, steps, {
      signal: new AbortController().signal,
      readFile: async () => {},
    });

  it('is saved once it has passed, and its output is short', async (test) => {
    const steps = [...SAVE, step('reload'), sees('Milk')];
    const { output, saved, trials } = await use(test, NOTES, { steps, save_as: 'save-a-note' });
    expect([saved, trials]).toEqual([{ 'save-a-note': steps }, [{ name: 'save-a-note', steps }]]);
    expect(output).toMatch(/It shows: textbox "Note"; checkbox "Pinned"; button.*\n1\. fill "Note": Done\.\n/);
    expect(output).toMatch(/5\. expect "Milk": Yes\.\n\nIt passed, and is saved as save-a-note\.json\.$/);
  });

  it.for([
    ['has no expect', NOTES, [click('Save')], undefined, 'no expect step'],
    ['expects what was only typed', NOTES, [fill('Note', 'Eggs'), sees('Eggs')], 1, 'FAILED. It does not show.'],
    ['throws on its way', '<button onclick="draw()">Go</button>', [click('Go'), sees('Go')], 0, 'draw is not defined'],
  ])('is not saved if it %s', async ([, html, steps, failedAt, words], test) => {
    const { output, saved, trials } = await use(test, html, { steps, save_as: 'a' });
    expect([saved, trials[0].failedAt]).toEqual([{}, failedAt]);
    expect(output).toContain('NOT SAVED');
    expect(output).toContain(words);
  });

  it('expects whole words, any characters, values and states', async (test) => {
    const steps = [
      ...[seesNo('1 item'), seesNo('Milk'), sees('milkshake'), sees(`5 € (a+b) "l'été" >>`), sees('牛乳')],
      ...[sees('Pinned', 'unchecked'), click('Pinned'), sees('Pinned', 'checked'), seesNo('Pinned', 'unchecked')],
      ...[
        fill('Note', 'Tea'),
        sees('Note', 'Tea'),
        sees('Save', undefined, { role: 'button' }),
        seesNo('', '', { role: 'dialog' }),
      ],
      sees('Note', 'Coffee'),
    ];
    const { output, trials } = await use(test, NOTES, { steps });
    expect(trials[0].failedAt, output).toBe(steps.length - 1);
    expect(output).toContain('It shows, but not as "Coffee".');
    expect(output).not.toContain('No errors');
  });

  it('expects only what a user could see, and whole numbers', async (test) => {
    const html = `<p style="opacity: 0">Faded</p><div style="height: 0; overflow: hidden"><p>Folded</div><p>Total: $12.99, change -5, 3-7.
      <aside style="position: fixed; left: 100%"><p>Drawer</aside><div style="height: 20px; overflow: auto"><p style="margin-top: 300px">Scrolled</div>
      <div style="overflow: hidden; height: 1px"><p style="position: absolute">Menu</div><p style="margin-top: 3000px">Footer`;
    const steps = [
      ...['Faded', 'Folded', 'Drawer', 'Total: $12', '99', '5'].map((text) => seesNo(text)),
      ...['$12.99', '-5', '7', 'Scrolled', 'Menu', 'Footer'].map((text) => sees(text)),
    ];
    const { output, trials } = await use(test, html, { steps });
    expect(trials[0].failedAt, output).toBeUndefined();
  });

  it('gives each visitor storage of their own, and ends in a screenshot', async (test) => {
    const steps = [as('ana'), ...SAVE, as('ben'), seesNo('Milk'), as('ana'), sees('Milk'), step('screenshot')];
    const { output, trials, images } = await use(test, NOTES, { steps });
    expect(trials[0].failedAt, output).toBeUndefined();
    expect(images.map(({ data }) => jpegSize(data))).toEqual(['1280x800']);
  });

  it("uploads a project's file or a made-up one, by a hidden field or by a button", async (test) => {
    const show = `onchange="const [file] = files; out.append(file.name + ' is ' + file.type + (file.size === 3 ? ' of three' : '') + '. ')"`;
    const html = `<label>CV <input type="file" hidden ${show}></label><input id="f" type="file" hidden ${show}>
      <button onclick="f.click()">Add a photo</button><p id="out">`;
    const steps = [
      ...[step('upload', 'CV', 'cv.pdf'), sees('cv.pdf is application/pdf')],
      ...[step('upload', 'CV', 'data/é.csv'), sees('é.csv is text/csv of three')],
      ...[step('upload', 'Add a photo', 'me.JPG'), sees('me.JPG is image/jpeg'), step('upload', 'CV', 'data/none.csv')],
    ];
    const { output, trials } = await use(test, html, { steps });
    expect(trials[0].failedAt, output).toBe(6);
    expect(output).toContain('The project has no file "data/none.csv".');
  });

  it('has failed only if it fails twice, and then says what showed', async ({ onTestFinished }) => {
    const texts = ['Closed', 'Open', 'Closed', 'Closed'];
    const { url } = await serve(
      { '/': (_, reply) => reply.setHeader('content-type', 'text/html').end(`<h1>${texts.shift()}</h1>`) },
      onTestFinished,
    );
    expect([await replay(url, [sees('Open')]), await replay(url, [sees('Open')])]).toMatchObject([
      { status: 'passed' },
      {
        status: 'failed',
        reason: 'Step 1, expect "Open": It does not show. The page / shows: heading "Closed" [level=1]',
      },
    ]);
  });

  it("stops before it changes the data of the app's server, unless the host allows that", async (test) => {
    const post = (path) => `fetch('${path}', { method: 'POST' }).then((reply) => reply.text())`;
    const app = await serve(
      {
        '/': `<button onclick="${post('/write')}.then(() => this.after(' Kept'))">Save</button><script>${post('/read')}</script>`,
        '*': 'ok',
      },
      test.onTestFinished,
    );
    const steps = [click('Save'), sees('Kept')];
    const { output, saved, trials } = await callTool(browser, 'use_app', { steps, save_as: 'a' }, app);
    expect(output).toMatch(/1\. click "Save": STOPPED\. The app sent POST \/write, .*\nStep 2: not run\.\n\nNOT SAVED/);
    expect([saved, trials]).toEqual([{}, []]);
    expect(await replay(app.url, steps)).toMatchObject({ status: 'held', errors: [] });
    expect(app.paths().filter((path) => /write|read/.test(path))).toEqual(['/read', '/read']);

    const allowing = newBrowser({ allowWrites: true }, test.onTestFinished);
    expect((await callTool(allowing, 'use_app', { steps }, app)).output).toContain('expect "Kept": Yes.');
    expect(app.paths()).toContain('/write');
  });

  it.for([
    [
      'a service worker',
      `<script>navigator.serviceWorker.register('/sw.js'); navigator.serviceWorker.oncontrollerchange = () => document.body.append(' Ready')</script>
      <button onclick="fetch('/write', { method: 'POST' })">Save</button>`,
    ],
    ['a WebSocket', `<button onclick="new WebSocket('/socket').send('write')">Save</button><p>Ready`],
    ['a new tab', '<form method="post" action="/write" target="_blank"><button>Save</button></form><p>Ready'],
  ])('writes nothing through %s', async ([, html], { onTestFinished }) => {
    const worker = 'onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request));';
    const app = await serve({ '/': html, '/sw.js': worker }, onTestFinished);
    expect((await replay(app.url, [sees('Ready'), click('Save'), sees('Ready')])).status).toBe('held');
    expect(app.paths()).not.toContain('/write');
  });

  it('takes 60 steps, and no more', async ({ onTestFinished }) => {
    const { url } = await serve(
      { '/': '<button onclick="out.value++">More</button><input id="out" aria-label="Count">' },
      onTestFinished,
    );
    const steps = [...Array(59).fill(click('More')), sees('Count', '59')];
    expect((await replay(url, steps)).status).toBe('passed');
    expect((await replay(url, [...steps, sees('More')])).reason).toMatch(/^Its file is not valid: steps: .*60/);
  });

  it.for([
    [[{ action: 'hover' }], 'steps.0.action'],
    [[step('goto', undefined, '//elsewhere.invalid')], 'is not in the app'],
    [[...'abcdef'].map(as), 'up to 5 visitors'],
  ])('that holds %j has failed, and says why', async ([steps, words], { onTestFinished }) => {
    expect(await replay((await serve({}, onTestFinished)).url, steps)).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining(words),
    });
  });

  it.for(['../../src/App', '.hidden', 'a/b'])('cannot be named %s', async (name, test) => {
    expect(await use(test, NOTES, { steps: [sees('Note')], save_as: name })).toMatchObject({
      isError: true,
      saved: {},
    });
  });
});
