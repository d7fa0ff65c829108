import { fileURLToPath } from 'node:url';
import { scriptedModel } from '@buildloop/core/testing';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { write } from '../packages/core/test/runs.js';
import { listen } from '../packages/server/test/preview-servers.js';
import { ask, DONE, served } from '../packages/server/test/served.js';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';

/** The built client, as an app's bundler takes it. An import from Node fails the bundle. */
async function bundle() {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(new URL('../packages/core/dist/client.js', import.meta.url))],
    bundle: true,
    platform: 'browser',
    globalName: 'buildloop',
    metafile: true,
    write: false,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const libraries = inputs.flatMap(
    ([path, { bytesInOutput }]) => (bytesInOutput > 0 && /.*node_modules\/([^/]+)/.exec(path)?.[1]) || [],
  );
  return { script: outputFiles[0].text, libraries: [...new Set(libraries)] };
}

it('the client brings one library into a page', async () => {
  expect((await bundle()).libraries).toEqual(['eventsource-parser']);
});

describe.runIf(has('Chromium', chromiumPath))('the client in a page on another origin', () => {
  it.each(['sse', 'websocket'])('builds, resumes and answers over %s, and is told of a refusal', async (transport) => {
    const host = await listen((_request, response) => response.setHeader('content-type', 'text/html').end('<p>'));
    const model = scriptedModel([{ text: 'Crème 🍮', calls: [write('a.ts'), ask('Which theme?')] }, DONE]);
    const { url, sockets } = await served([], { origins: [host.url] }, { models: { default: model } });
    const { page } = await openPage(host.url);
    await page.addScriptTag({ content: (await bundle()).script });
    await page.evaluate(`
      window.client = buildloop.createClient(${JSON.stringify({ url, transport, token: 'a' })});
      window.mine = client.watch('a:1');
      window.theirs = client.watch('b:1');
      window.stranger = buildloop.createClient(${JSON.stringify({ url, transport })}).watch('a:1');
      for (const store of [mine, theirs, stranger]) store.subscribe(() => {});
      client.send({ projectId: 'a:1', prompt: 'Go' })`);
    const snapshot = (store: string) => () => page.evaluate(`${store}.getSnapshot()`);

    await expect.poll(snapshot('mine')).toMatchObject({ connection: 'live', run: { status: 'waiting' } });
    for (const store of ['theirs', 'stranger'])
      await expect
        .poll(snapshot(store))
        .toMatchObject({ connection: 'failed', connectionError: { code: 'forbidden' } });
    for (const socket of sockets) socket.destroy();
    await page.evaluate(`client.answer({ projectId: 'a:1', ...mine.getSnapshot().questions[0], answer: 'Dark' })`);
    await expect.poll(snapshot('mine')).toMatchObject({
      run: { status: 'completed', changedFiles: ['a.ts'] },
      messages: [{ text: 'Go' }, { text: 'Crème 🍮' }, DONE],
    });
  });
});
