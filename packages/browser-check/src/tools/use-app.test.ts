import { type FlowStep as Step, ToolRegistry } from '@buildloop/core';
import { describe, expect, it, type TestContext } from 'vitest';
import { callTool, hasChromium, newBrowser, SLOW, serve, suiteBrowser } from '../../test/fixtures.js';

const click = (target: string, more?: Partial<Step>): Step => ({ action: 'click', target, ...more });
const fill = (target: string, value: string): Step => ({ action: 'fill', target, value });
const reload: Step = { action: 'reload' };

const list = (save: string) => `<h1>Shopping</h1>
  <form id="form"><input id="item" placeholder="New item"><button>Add</button></form><ul id="ul"></ul>
  <button>Add all</button>
  <script>
    const items = JSON.parse(localStorage.items ?? '[]');
    const show = () => ul.replaceChildren(...items.map((textContent) => Object.assign(document.createElement('li'), { textContent })));
    form.onsubmit = (event) => { event.preventDefault(); items.push(item.value); form.reset(); show(); ${save} };
    show();
  </script>`;

describe.runIf(hasChromium).concurrent('use_app', SLOW, () => {
  const browser = suiteBrowser();

  async function use({ onTestFinished }: TestContext, html: string, steps: Step[]) {
    const { url } = await serve({ '/': html, '/about': '<h1>About us</h1>' }, onTestFinished);
    const { output, isError } = await callTool(browser, 'use_app', { steps }, { url });
    expect(isError, output).toBe(false);
    const step = (number: number) => output.split('\n').find((line) => line.startsWith(`${number}. `));
    return { output, step };
  }

  it('works a styled checkbox and a button that shows on hover, and sees copying and printing', async (test) => {
    const html = `<style>input { position: absolute; width: 1px; height: 1px; margin: -1px; clip-path: inset(50%); border: 0 }
        li:not(:hover) button { visibility: hidden }</style>
      <button onclick="navigator.clipboard.writeText('a')">Copy</button><button onclick="print()">Print</button>
      <p><label><input type="checkbox">Milk</label><p><input type="checkbox" id="e"><label for="e">Eggs</label>
      <li>Tea <button aria-label="Remove" onclick="this.parentNode.remove()">x</button></li>`;
    const { step } = await use(
      test,
      html,
      ['Milk', 'Eggs', 'Remove', 'Copy', 'Print'].map((target) => click(target)),
    );
    expect([1, 2, 3, 4, 5].map(step)).toEqual(
      ['"Milk" [checked]', '"Eggs" [checked]', 'Gone: ', 'It copied text.', 'the print dialog'].map((words) =>
        expect.stringContaining(words),
      ),
    );
  });

  it('does not take a choice or a value that was there already for a dead control', async (test) => {
    const page = '<h1>Tea</h1><label><input type="radio" checked> Green</label><input aria-label="Cups" value="4">';
    const { output } = await use(test, page, [{ ...click('Green'), role: 'radio' }, fill('Cups', '4')]);
    expect(output.match(/It was so already/g)).toHaveLength(2);
  });

  it('shows a button that does nothing, and an entry that a reload loses', async (test) => {
    const { output } = await use(test, list(''), [fill('New item', 'Milk'), click('Add'), click('Add all'), reload]);
    expect(output.split('\n')).toEqual([
      'Opened the app: Now at /. It shows: heading "Shopping" [level=1]; textbox "New item"; button "Add"; button "Add all".',
      '1. fill "New item": Done.',
      '2. click "Add": Appeared: listitem: Milk.',
      '3. click "Add all": NOTHING CHANGED.',
      '4. reload: GONE AFTER THE RELOAD: listitem: Milk.',
      '',
      'No errors.',
      '',
      'The page now, at /:',
      '- heading "Shopping" [level=1]',
      '- textbox "New item"',
      '- button "Add"',
      '- list',
      '- button "Add all"',
    ]);
  });

  it('waits for a save that is put off, and starts the next call with empty storage', async ({ onTestFinished }) => {
    const save = 'setTimeout(() => { localStorage.items = JSON.stringify(items) }, 2500)';
    const app = await serve({ '/': list(save) }, onTestFinished);
    const steps = [fill('New item', 'Milk'), { action: 'press', value: 'Enter' }, reload];
    const first = await callTool(browser, 'use_app', { steps }, app);
    expect(first.output).toContain('3. reload: All that was shown is still there.');
    expect(first.output).toContain('- listitem: Milk');
    const second = await callTool(browser, 'use_app', { steps: [] }, app);
    expect(second.output).toContain('- heading "Shopping"');
    expect(second.output).not.toContain('Milk');
  });

  it('does not call a button dead when its effect is slow or is not text', async (test) => {
    const effects = [
      ['Slow', 'setTimeout(() => document.body.append(`Done`), 2200)', 'Appeared: text: Done'],
      ['Dark', 'document.body.className = `dark`', 'Only styles or attributes changed'],
      ['Store', 'localStorage.a = 1', 'localStorage changed'],
      ['Send', 'fetch(`/about`)', 'A request was sent'],
      ['Ask', 'confirm(`Sure?`)', 'Accepted the confirm "Sure?"'],
      ['Pop', 'window.open(`/about`)', 'It opened another tab'],
      ['Check', 'needed.reportValidity()', 'The browser refused the form'],
      ['Copy', 'navigator.clipboard.writeText(`a`).then(() => this.append(`ied`))', 'Copyied'],
      ['Leave', 'location = `/about`', 'Now at /about. Appeared: heading "About us"'],
    ] as const;
    const buttons = effects.map(([name, code]) => `<button onclick="${code}">${name}</button>`);
    const steps = effects.map(([name]) => click(name));
    const { step } = await use(test, `<input id="needed" required>${buttons.join('')}`, steps);
    for (const [index, [, , said]] of effects.entries()) expect(step(index + 1)).toContain(said);
  });

  it('finds targets by role, label and text, and takes odd text as text', async (test) => {
    const odd = `a" >> b'] \\ \${c}`;
    const html = `<style>@keyframes pulse { to { translate: 0 4px } }</style>
      <label>Size <select><option>Small<option>Large</select></label>
      <label><input type="checkbox" style="position: absolute; width: 1px; height: 1px; clip-path: inset(50%)">Gift</label>
      <div style="height: 2000px"></div><div onclick="this.append('!')">${odd}</div>
      <button style="animation: pulse 1s infinite" onclick="this.append(' first')">Go</button>
      <button onclick="this.append(' second')">Go</button>`;
    const { output } = await use(test, html, [
      { action: 'select', target: 'Size', value: 'large' },
      { action: 'click', role: 'checkbox', target: '' },
      click(odd),
      click('Go', { nth: 2 }),
      click('Go', { role: 'button' }),
    ]);
    const page = output.split('The page now')[1];
    for (const shown of ['"Large" [selected]', '"Gift" [checked]', '{c}!', '"Go first"', '"Go second"']) {
      expect(page).toContain(shown);
    }
  });

  const obstacles = `<ul><li>Milk <button>Delete</button><li>Eggs <button>Delete</button></ul>
    <button disabled>Pay</button><p hidden>Secret</p><input aria-label="Total" readonly>
    <div style="position: relative"><button>Under</button><div class="veil" style="position: absolute; inset: 0"></div></div>`;

  it.for<[Step, string]>([
    [click('Remove'), 'Nothing matches. There is: #1 button "Delete"'],
    [click('Delete'), '#1 button "Delete" in "Milk Delete"; #2 button "Delete" in "Eggs Delete"'],
    [click('Pay'), 'It is disabled.'],
    [click('Secret'), 'It is in the page, but hidden.'],
    [click('Under'), 'It is covered by <div class="veil">.'],
    [fill('Total', '1'), 'It is read-only.'],
    [{ action: 'press', value: 'Anykey' }, 'Unknown key: "Anykey".'],
  ])('stops at %j, and says why', async ([failing, why], test) => {
    const { output, step } = await use(test, obstacles, [failing, reload, reload]);
    expect(step(1)).toContain('FAILED.');
    expect(step(1)).toContain(why);
    expect(output).toContain('Steps 2 to 3: not run.');
    expect(output).not.toContain('No errors');
    expect(output).toContain('- button "Pay" [disabled]');
  });

  it('keeps the error of a step when a later one reloads', async (test) => {
    const { output, step } = await use(test, '<button onclick="save()">Save</button>', [click('Save'), reload]);
    expect(step(1)).toContain('The page threw.');
    expect(step(2)).not.toContain('The page threw.');
    expect(output).toContain('Errors:\n- described: ReferenceError: save is not defined');
  });

  it('survives a click that freezes the page', async (test) => {
    const { output, step } = await use(test, '<button onclick="for (;;);">Spin</button>', [click('Spin'), reload]);
    expect(step(1)).toContain('FAILED. The page froze');
    expect(output).toContain('Step 2: not run.');
  });

  it('stays on the page when a link leads outside, and names the origin', async (test) => {
    const other = await serve({}, test.onTestFinished);
    const { output, step } = await use(test, `<a href="${other.url}/x">Docs</a>`, [click('Docs')]);
    expect(step(1)).toContain(`It tried to open "${other.url}".`);
    expect(output).toContain(`This browser may not reach ${other.url},`);
    expect(output).toContain('The page now, at /:\n- link "Docs"');
    expect(other.connections).toBe(0);
  });

  it('bounds the snapshot', async (test) => {
    const { output } = await use(test, '<p>A line of text</p>'.repeat(2_000), [{ action: 'goto', value: '/?long' }]);
    expect(output).toMatch(/^1\. goto "\/\?long": Now at \/\?long\./);
    expect(output).toMatch(/\[1\d{3} more lines\]$/);
    expect(output.length).toBeLessThan(9_000);
  });
});

describe('the input of the tools', () => {
  // It would fail in another way if it were started.
  const unstarted = () => newBrowser({ executablePath: '/no/such/chromium' });

  it('keeps paths within the app', async () => {
    const [app, other] = [await serve(), await serve()];
    const host = other.url.replace('http:', '');
    for (const path of [other.url, host, `/\\${host.slice(2)}`, 'file:///', 'javascript:1', `blob:${app.url}/1`]) {
      const shot = await callTool(unstarted(), 'screenshot', { path }, app);
      const used = await callTool(unstarted(), 'use_app', { steps: [{ action: 'goto', value: path }] }, app);
      for (const result of [shot, used]) {
        expect(result).toMatchObject({ isError: true, output: expect.stringContaining('is not in the app') });
      }
    }
  });

  it.for([
    [{ action: 'click' }, 'steps.0.target: is needed for click'],
    [{ action: 'fill', target: 'Name', value: null }, 'steps.0.value: is needed for fill'],
    [{ action: 'click', role: 'button >> css=a' }, 'must be an ARIA role'],
  ] as const)('refuses %j', async ([step, why]) => {
    const result = await callTool(unstarted(), 'use_app', { steps: [step] }, {});
    expect(result).toMatchObject({ isError: true, output: expect.stringContaining(why) });
  });

  it('says that it needs an app', async () => {
    const results = await new ToolRegistry(unstarted().tools).execute([
      { type: 'tool_call', callId: 'a', name: 'screenshot', input: {} },
      { type: 'tool_call', callId: 'b', name: 'use_app', input: { steps: [] } },
    ]);
    expect(results.map(({ output }) => output)).toEqual([
      expect.stringContaining('screenshot needs a running app'),
      expect.stringContaining('use_app needs a running app'),
    ]);
  });
});
