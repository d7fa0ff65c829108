import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Orchestrator } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { localDatabases, postgresDatabases } from '@buildloop/databases';
import { dockerSandbox } from '@buildloop/sandbox-docker';
import { sqliteStore } from '@buildloop/store-sql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { newBrowser, renderAt, serve } from '../packages/browser-check/test/fixtures.js';
import { docker, leftovers } from '../packages/sandbox-docker/test/fixtures.js';
import { ADD_BACKEND, visitorOf } from './support/backend.js';
import { openPage } from './support/browser.js';
import { dockerOptions, useDocker, withDocker } from './support/docker.js';
import { chromiumPath, tempFolder } from './support/machine.js';
import { has } from './support/needs.js';
import { usePostgres, withPostgres } from './support/postgres.js';
import { bash, edit, prompter, write } from './support/real-project.js';
import { expectToBePublished } from './support/sites.js';
import { startExample } from './support/terminal.js';

const DONE = { text: 'Done.' };
const APP = `import { useState } from 'react';

export default function App() {
  const [cups, setCups] = useState(0);
  return <button type="button" onClick={() => setCups(cups + 1)}>Cafés: {cups}</button>;
}
`;

function engine(steps, options = {}) {
  const errors = [];
  const builder = new Orchestrator({
    models: { default: scriptedModel(steps) },
    sandbox: dockerSandbox(dockerOptions),
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => builder.close());
  return { builder, errors, prompt: prompter(builder) };
}

const containerName = () => docker('ps', '--format', '{{.Names}}');

describe.runIf(withDocker && has('Chromium', chromiumPath))('on real Docker', { timeout: 400_000 }, () => {
  useDocker();
  const postgres = usePostgres();

  it("another project's new network does not make a page that is loading look broken", async () => {
    const names = Array.from({ length: 12 }, (_, index) => `/${index}.js`);
    let change: Promise<unknown> | undefined;
    // The first six scripts hold the connections, and Chromium drops the requests that are waiting for one.
    const script = async (_request, response) => {
      change ??= docker('network', 'create', 'other').then(() => setTimeout(2_000));
      await change;
      response.writeHead(200, { 'content-type': 'text/javascript' }).end();
    };
    const page = `<script type="module">${names.map((name) => `import '${name}';`).join('')} document.body.append('Open');</script>`;
    const site = await serve({ '/': page, ...Object.fromEntries(names.map((name) => [name, script])) });
    onTestFinished(async () => void (await docker('network', 'rm', 'other')));

    expect((await renderAt(newBrowser(), site.url)).pages).toEqual([{ path: '/', errors: [] }]);
  });

  it('a prompt becomes a page, which changes with no reload, also when another engine has taken over', async () => {
    const path = `${await tempFolder()}/store.db`;
    const change = (from, to) => [{ calls: [edit('src/App.tsx', from, to)] }, DONE];
    const steps = [{ calls: [write('src/App.tsx', APP), bash('npm run typecheck')] }, DONE];
    const first = engine([...steps, ...change('Cafés', 'Thés'), ...change('Jus', 'Eaux')], {
      store: sqliteStore(path),
    });
    const { url, status, all } = await first.prompt('Count my coffees');
    expect([status, all('tool_result').filter(({ isError }) => isError)]).toEqual(['completed', []]);

    const { page, errors } = await openPage(url);
    await page.getByRole('button').click();
    await page.evaluate('window.sameDocument = true');
    await first.prompt('Tea instead');
    await expect.poll(() => page.textContent('button')).toBe('Thés: 1');

    const second = engine(change('Thés', 'Jus'), { store: sqliteStore(path) });
    expect((await second.prompt('Juice instead')).url).toBe(url);
    await expect.poll(() => page.textContent('button')).toBe('Jus: 1');
    await first.prompt('Water instead');
    await expect.poll(() => page.textContent('button')).toBe('Eaux: 1');
    await Promise.all([first.builder.close(), second.builder.close()]);
    expect((await fetch(url)).status).toBe(200);

    const third = engine([], { store: sqliteStore(path), idleTimeoutMs: 1_000 });
    expect(await third.builder.projects.openPreview('app')).toEqual({ url });
    expect([await page.evaluate('window.sameDocument'), errors]).toEqual([true, []]);
    await expect.poll(leftovers).toEqual([]);
    const previews = () => third.builder.projects.history('app', { types: ['preview_stopped', 'preview_failed'] });
    await expect.poll(previews).toMatchObject([{ type: 'preview_stopped' }]);
    expect([...first.errors, ...second.errors, ...third.errors]).toEqual([]);
  });

  it('removing the container in the middle of a command loses nothing', async () => {
    const { builder, prompt, errors } = engine([
      {
        calls: [
          write('src/App.tsx', APP),
          bash("printf '\\x00\\xff' > logo.bin; chmod 750 logo.bin; rm tsconfig.json"),
        ],
      },
      { calls: [edit('src/App.tsx', 'Cafés', 'Thés'), bash('echo one >> tally; echo pause; sleep 3')] },
      { calls: [bash('echo one >> tally')] },
      { calls: [bash('cat tally; od -An -tx1 logo.bin; stat -c %a logo.bin; ls tsconfig.json 2>&- | wc -l')] },
      DONE,
    ]);
    let removal: Promise<string> | undefined;
    builder.on('tool_output', ({ delta }) => {
      if (delta.includes('pause')) removal ??= containerName().then((name) => docker('rm', '-f', name));
    });
    const { status, all, url } = await prompt('Count my teas');

    expect([status, errors]).toEqual(['completed', []]);
    expect(all('tool_result').filter(({ isError }) => isError)).toMatchObject([
      { output: expect.stringMatching(/^Interrupted/) },
    ]);
    expect(await containerName()).not.toBe(await removal);
    expect(all('tool_result').at(-1).output).toBe('one\n 00 ff\n750\n0\n[Exit code 0.]');
    expect([all('preview_url').length, all('preview_failed')]).toEqual([2, []]);
    expect(await (await openPage(url)).page.textContent('button')).toBe('Thés: 0');
    await builder.projects.delete('app');
    expect(await leftovers()).toEqual([]);
  });

  it('npm start builds its sample with --sandbox docker, and removes the container when it quits', async () => {
    const app = await startExample([
      '--sandbox',
      'docker',
      '--image',
      dockerOptions.image,
      '--install-network',
      'host',
      '--browser',
      'none',
    ]);
    await expect.poll(app.output, { timeout: 240_000 }).toContain('Ctrl+C');

    expect(await containerName()).toMatch(/^buildloop-sample/);
    await (await openPage(app.url())).page.getByRole('button', { name: 'New habit' }).click();
    expect([await app.quit(), await leftovers()]).toEqual([0, []]);
  });

  it.runIf(withPostgres).each([
    ['PGlite', async () => localDatabases({ root: await tempFolder() })],
    ['PostgreSQL', async () => postgresDatabases(await postgres.newDatabase())],
  ])("a backend gets its packages with no network, and reaches %s on the host's loopback", async (name, databases) => {
    // It ends the tunnel, as a command of the model's might.
    const killTunnel = bash('pkill buildloop-tunn');
    const withOwner = edit('server/roles.ts', '= null', "= 'admin'");
    const steps = [{ calls: [ADD_BACKEND, withOwner] }, DONE, { calls: [killTunnel] }, DONE];
    const { builder, prompt, errors } = engine(steps, { databases: await databases(), checks: false });
    const { all, url } = await prompt('Add accounts');
    expect(all('tool_result')[0].output).toMatch(/^The backend is running/);
    const visitor = visitorOf(url);
    expect((await visitor.signUp('ana')).role).toBe('admin');
    const form = new FormData();
    const content = randomBytes(1_500_000).toString('hex');
    form.set('file', new File([content], 'long.txt'));
    const path = `/uploads/${(await visitor.call('POST', '/uploads', form)).body.id}`;

    expect((await prompt('Clean up')).all('tool_result')[0].isError).toBe(false);
    await expect.poll(async () => (await visitor.get(path)) === content).toBe(true);
    if (name === 'PostgreSQL') await expectToBePublished(builder);
    await builder.projects.delete('app');
    expect([errors, await containerName()]).toEqual([[], '']);
  });
});
