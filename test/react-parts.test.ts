// The React package as a host uses it, with no playground around it.
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { listen } from '../packages/server/test/preview-servers.js';
import { served } from '../packages/server/test/served.js';
import { ROOT } from '../scripts/packages.mjs';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { write } from './support/real-project.js';

/** Opens a page that renders `App` of this source, beside a handler that allows everything. */
async function openApp(source: string, steps) {
  const contents = `import { createRoot } from 'react-dom/client';
    import { Builder, Chat, Composer, Files, History, Preview, useProject } from './dist/index.js';
    import './dist/styles.css';
    ${source}
    createRoot(document.querySelector('main')).render(<App />);`;
  const stdin = { contents, loader: 'jsx', resolveDir: join(ROOT, 'packages/react') };
  const { outputFiles } = await build({ stdin, bundle: true, jsx: 'automatic', outdir: 'out', write: false });
  const files = Object.fromEntries(outputFiles.map(({ path, text }) => [path.slice(path.lastIndexOf('/')), text]));
  const html =
    '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/stdin.css"><main></main><script src="/stdin.js"></script>';
  const host = await served(steps, { authorize: () => ({ id: 'ana' }) });
  const { url } = await listen((request, response) =>
    host.handler.listener(request, response, () => response.end(files[request.url] ?? html)),
  );
  return { ...host, ...(await openPage(url)) };
}

describe.runIf(has('Chromium', chromiumPath))('the React package', () => {
  it('has parts that stand alone on one stream, in a host’s words and colours, and leaves the page’s styles alone', async () => {
    const source = `const words = { message: 'Nachricht', send: 'Senden', tools: { write_file: ['Schreiben', 'Geschrieben'] } };
      const App = () => (
        <div style={{ '--bl-primary': 'rgb(1, 2, 3)' }}>
          <p id="own">Title: {useProject('notes').title}</p>
          {[Chat, Composer, Preview, Files, History].map((Part, key) => (
            <Part key={key} projectId="notes" words={words} style={Part === Composer ? {} : { height: 250 }} />
          ))}
        </div>
      );`;
    const { page, authorize } = await openApp(source, [
      { calls: [write('src/App.tsx', '// Mine')] },
      { text: 'Built.' },
    ]);
    for (const empty of ['No preview yet', 'No files yet', 'No versions yet']) await page.getByText(empty).waitFor();
    await page.getByRole('textbox', { name: 'Nachricht' }).fill('Some notes');
    const send = page.getByRole('button', { name: 'Senden' });
    expect(await send.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe('rgb(1, 2, 3)');
    await send.click();

    await page.getByRole('button', { name: 'Geschrieben src/App.tsx' }).waitFor();
    await page.getByRole('textbox', { name: 'Contents of src/App.tsx' }).getByText('// Mine').waitFor();
    await page.getByRole('option', { name: /Some notes/ }).waitFor();
    await page.locator('iframe').waitFor();
    expect(await page.locator('#own').evaluate((own) => [own.textContent, getComputedStyle(own).marginTop])).toEqual([
      'Title: Some notes',
      '16px',
    ]);
    expect(authorize.mock.calls.filter(([{ url }]) => url.includes('/vibe/events/'))).toHaveLength(1);
  });

  it('opens a long project at its latest runs, and shows the earlier ones when asked', async () => {
    const source = `const App = () => location.hash && <div style={{ height: 600 }}><Builder projectId="notes" /></div>;`;
    const steps = Array.from({ length: 13 }, (_, number) => [
      { calls: [write(`${number}.txt`, 'x')] },
      { text: `Reply ${number}.` },
    ]);
    const { page, builder } = await openApp(source, steps.flat());
    for (const number of steps.keys())
      await (await builder.send({ projectId: 'notes', prompt: `Prompt ${number}.` })).result;
    await page.goto(`${page.url()}?again#notes`);
    const chat = page.getByRole('region', { name: 'Conversation' });
    const replies = () => chat.getByText(/^Reply/).allTextContents();
    await expect.poll(replies).toEqual(steps.slice(3).map(([, { text }]) => text));

    const earlier = chat.getByRole('button', { name: 'Show earlier messages' });
    await chat.hover();
    await page.mouse.wheel(0, -9_000);
    await earlier.hover();
    await earlier.click();
    await expect.poll(replies).toEqual(steps.map(([, { text }]) => text));
    expect(await earlier.count()).toBe(0);
  });

  it('revises a waiting plan from a page whose stream has yet to begin', async () => {
    const source = `const App = () => <Builder projectId={location.hash.slice(1) || 'other'} />;`;
    const { page, builder } = await openApp(source, [{ text: '## One' }, { text: '## Two' }]);
    await (await builder.send({ projectId: 'notes', prompt: 'Some notes', mode: 'plan' })).result;
    await page.route('**/vibe/events/**', () => {});
    await page.goto(`${page.url()}?again#notes`);
    await page.getByRole('textbox', { name: 'Message' }).fill('Make it smaller');
    await page.keyboard.press('Enter');
    await expect
      .poll(() => builder.projects.history('notes', { types: ['plan'] }))
      .toMatchObject([{ text: '## One' }, { text: '## Two' }]);
  });
});
