import { describe, expect, it } from 'vitest';
import { PROJECTS } from '../bench/imports/projects.mjs';
import { stepsFor, tryImport } from '../bench/imports/trial.mjs';
import { gitServer, sharedRepository } from '../packages/core/test/git.js';
import { openPage } from './support/browser.js';
import { checkedProject } from './support/checked-project.js';
import { chromiumPath, tempFolder } from './support/machine.js';
import { has } from './support/needs.js';
import { chooseFiles, gatedModel, servePlayground, visit } from './support/playground.js';

const IMAGE = Buffer.from([0x89, 0, 13, 10, 0xff, 0xfe]);
const SERVER = `require('node:http').createServer((_, response) =>
  response.setHeader('content-type', 'text/html').end(require('node:fs').readFileSync('index.html'))).listen(process.env.PORT);`;

describe.runIf(has('Chromium', chromiumPath))('an imported project', { timeout: 600_000 }, () => {
  it.each(PROJECTS.filter(({ isQuick }) => isQuick))(
    '$name is previewed, edited, judged and built',
    async (project) => {
      const { builder, errors } = await checkedProject(stepsFor(project));
      const { page } = await openPage('about:blank');
      await tryImport(project, { builder, browser: page.context().browser(), folder: await tempFolder() });
      expect(errors).toEqual([]);
    },
  );

  it('keeps the edits of a clone and of the playground through a pull and a push', async () => {
    const remote = await sharedRepository({
      'package.json': '{ "scripts": { "start": "node server.js" } }',
      'server.js': SERVER,
      'index.html': '<h1>Seed trays</h1>',
      'été.txt': 'one\r\ntwo\r\nthree\r\nfour\r\n',
    });
    const server = await gitServer(remote.root, { login: 'x-access-token:token-0123456789' });
    const { url, client, reported } = await servePlayground(gatedModel([]).model);
    const { page, button, app, tab, file, editor, projectId } = await visit(url);
    const sync = async (action: string, words: RegExp) => {
      await page.getByLabel('Token').fill('token-0123456789');
      await button(action).click();
      await page.getByRole('dialog').getByText(words).waitFor();
    };

    await button('Import a project').click();
    await chooseFiles(page, () => button('Choose a zip instead').click(), { 'trays.zip': 'Not a zip' });
    await page.getByRole('alert').getByText('The zip cannot be read').waitFor();
    await page.getByLabel('Repository').fill(server.url);
    await page.getByLabel('Token').fill('token-0123456789');
    await button('Import').click();
    await app.getByText('Seed trays').waitFor();
    await button('Git').click();
    await sync('Push', /main has all your changes/);
    await button('Close').click();

    await tab('Code').click();
    await file('été.txt').click();
    await editor.press('ControlOrMeta+Home');
    await editor.pressSequentially('my ');
    await editor.press('ControlOrMeta+s');
    await expect.poll(async () => String(Buffer.from(await client.files.read(projectId(), 'été.txt')))).toMatch(/^my/);
    await client.files.write(projectId(), 'à moi.bin', IMAGE);
    await remote.share({ 'été.txt': 'one\r\ntwo\r\nthree\r\ntheir four\r\n', 'à eux.bin': IMAGE });

    await button('Git').click();
    await sync('Push', /Pull first/);
    await sync('Pull', /Pulled 2 files from main/);
    await sync('Push', /Pushed 2 commits to main/);
    remote.pull();
    const text = Buffer.from('my one\r\ntwo\r\nthree\r\ntheir four\r\n');
    for (const [path, bytes] of Object.entries({ 'été.txt': text, 'à moi.bin': IMAGE, 'à eux.bin': IMAGE }))
      expect([await remote.read(path), Buffer.from(await client.files.read(projectId(), path))]).toEqual([
        bytes,
        bytes,
      ]);

    await client.files.write(projectId(), 'index.html', 'Mine');
    await remote.share({ 'index.html': 'Theirs' });
    await sync('Pull', /both sides have changed index\.html/);
    await button('Let the model resolve it').waitFor();
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('token-');
    expect(reported).toEqual([]);
  });
});
