import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, readFile, symlink } from 'node:fs/promises';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { anthropicSse } from '../packages/provider-adapters/test/anthropic-wire.js';
import { ROOT } from '../scripts/packages.mjs';
import { openPage } from './support/browser.js';
import { install, run, sourceFiles } from './support/installed.js';
import { bubblewrapWorks, chromiumPath, tempFolder } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has, withSlow } from './support/needs.js';
import { edit, sandboxRoot, write } from './support/real-project.js';

const EXAMPLE = 'examples/next';
const APP = 'export default function App() {\n  return (\n    <h1>Habits</h1>\n  );\n}\n';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return `${port}`;
}

/** Follows the example's README, in a copy. */
async function startNext(modelUrl: string) {
  const [clone, HOME] = [await tempFolder(), await tempFolder()];
  for (const path of await sourceFiles(EXAMPLE)) await cp(join(ROOT, path), join(clone, path));
  await run(ROOT, process.execPath, 'scripts/pack.mjs', join(clone, 'tarballs'));
  const cwd = join(clone, EXAMPLE);
  await install(cwd);
  await run(cwd, 'env', 'NEXT_TELEMETRY_DISABLED=1', 'NODE_ENV=production', 'npm', 'run', 'build');

  await symlink(await sandboxRoot(), join(HOME, '.buildloop'));
  const PORT = await freePort();
  const url = `http://localhost:${PORT}`;
  const env = {
    ...{ PATH: process.env.PATH, HOME, PORT, PREVIEW_PORT: await freePort(), NEXT_TELEMETRY_DISABLED: '1' },
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    ...{ BETTER_AUTH_URL: url, BETTER_AUTH_SECRET: crypto.randomUUID() },
    ...{ ANTHROPIC_API_KEY: 'test', ANTHROPIC_BASE_URL: modelUrl },
  };
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1'];
  const server = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    server.kill('SIGKILL');
    await closed;
  });
  let output = '';
  server.stdout.on('data', (text) => {
    output += text;
  });
  await expect.poll(() => output).toContain('Ready');
  return url;
}

async function enter(page, name: string, button: string) {
  await page.getByLabel('Email').fill(`${name}@example.com`);
  await page.getByLabel('Password').fill('correct horse');
  await page.getByRole('button', { name: button }).click();
}

it('the Next.js example has under 60 lines of code, blank ones included', async () => {
  const code = (await sourceFiles(EXAMPLE)).filter((path) => /\.(?:[jt]sx?|css)$/.test(path));
  const texts = await Promise.all(code.map((path) => readFile(join(ROOT, path), 'utf8')));
  expect(code).toContain(`${EXAMPLE}/src/app/page.tsx`);
  expect(texts.join('').match(/\n/g).length).toBeLessThan(60);
});

const canRun = withSlow() && has('Chromium', chromiumPath) && has('bubblewrap', bubblewrapWorks);
describe.runIf(canRun)('the Next.js example, installed from tarballs', { timeout: 900_000 }, () => {
  it('signs users in, builds, takes a prompt about a picked element, and keeps each user to their own', async () => {
    const steps = [
      ...[{ calls: [write('src/App.tsx', APP)] }, { text: 'It has a heading.' }],
      ...[{ calls: [edit('src/App.tsx', 'Habits', 'Streaks')] }, { text: 'Renamed.' }],
    ];
    const endpoint = await modelEndpoint(steps.map(anthropicSse));
    const url = await startNext(endpoint.url);
    const { page, errors } = await openPage(url);
    page.setDefaultTimeout(240_000);
    const [message, app] = [page.getByRole('textbox', { name: 'Message' }), page.frameLocator('iframe')];
    const done = (reply: string) => page.getByText(`Done. ${reply}`).waitFor({ state: 'attached' });
    const scripts: Promise<string>[] = [];
    page.on('response', (reply) => /\/_next\/.*\.js/.test(reply.url()) && scripts.push(reply.text().catch(() => '')));
    const hasEditorCode = async () => (await Promise.all(scripts)).some((code) => code.includes('cm-gutterElement'));

    await enter(page, 'ana', 'Create an account');
    await page.getByText('Nothing yet.').waitFor();
    await message.fill('A habit tracker');
    await message.press('Enter');
    await done('It has a heading.');
    await page.getByRole('button', { name: 'Pick an element' }).click();
    await app.getByRole('heading', { name: 'Habits' }).click();
    await page.getByText('App.tsx:3').waitFor();
    await message.fill('Call it Streaks');
    await message.press('Enter');
    await done('Renamed.');
    expect(JSON.stringify(endpoint.requests[2].messages.at(-1))).toContain('Written at: src/App.tsx:3');

    scripts.length = 0;
    await page.reload();
    await app.getByRole('heading', { name: 'Streaks' }).waitFor();
    expect(await hasEditorCode()).toBe(false);
    await page.getByRole('tab', { name: 'Code' }).click();
    await page.getByRole('textbox', { name: 'Contents of src/App.tsx' }).getByText('Streaks').waitFor();
    expect([await hasEditorCode(), errors]).toEqual([true, []]);

    const anasProject = page.url();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByLabel('Email').waitFor();
    const stranger = await page.request.get(`${url}/vibe/projects`);
    expect([stranger.status(), (await stranger.json()).error.message]).toEqual([
      401,
      expect.stringMatching(/signed out/),
    ]);
    await enter(page, 'ben', 'Create an account');
    await page.getByRole('heading', { name: 'The project could not be opened' }).waitFor();
    expect(page.url()).toBe(anasProject);
    await page.getByRole('button', { name: 'Back to your projects' }).click();
    await page.getByText('Nothing yet.').waitFor();

    await page.getByRole('button', { name: 'Sign out' }).click();
    await enter(page, 'ana', 'Sign in');
    await page.getByRole('link', { name: 'A habit tracker' }).click();
    await page.getByText('Renamed.', { exact: true }).waitFor();
  });
});
