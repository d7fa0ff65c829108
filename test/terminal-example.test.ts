import { execFileSync } from 'node:child_process';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { dataEvents } from '../packages/provider-adapters/test/sse.js';
import { openPage } from './support/browser.js';
import { bestIsolation, chromiumPath, tempFolder } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has, withSlow } from './support/needs.js';
import { startExample, withoutBubblewrap } from './support/terminal.js';

const FIRST_INSTALL = { timeout: 240_000 };
const NO_BROWSER = ['--browser', 'none'];

/** With no prompt, `npm start` would open the playground. */
const start: typeof startExample = (args, options) =>
  startExample(args.length > 0 && !args[0].startsWith('-') ? args : ['--terminal', ...args], options);

const chatReply = (delta: object) =>
  `${dataEvents([{ choices: [{ index: 0, delta, finish_reason: 'stop' }] }])}data: [DONE]\n\n`;
const chatWrite = (path: string, content: string) =>
  chatReply({
    tool_calls: [{ index: 0, id: 'c', function: { name: 'write_file', arguments: JSON.stringify({ path, content }) } }],
  });
const ask = (question: string, index: number) => ({
  index,
  id: `c${index}`,
  function: { name: 'ask_user', arguments: JSON.stringify({ question, options: ['Dark', 'Light'] }) },
});

describe.runIf(withSlow())('npm start', { timeout: 300_000 }, () => {
  it.runIf(has('Chromium', chromiumPath))(
    'with no model, says that a script plays, and builds a sample that works',
    async () => {
      const app = await start([], { env: await withoutBubblewrap() });
      await expect.poll(app.output, FIRST_INSTALL).toContain('Ctrl+C');
      expect(app.output()).toMatch(/a script plays.*ANTHROPIC_API_KEY/s);
      expect(app.output()).toMatch(
        /sends it back.*use-habits\.ts:9: The page \/ throws.*✓ use_app.*the app works.*Done\./s,
      );

      const { page, errors } = await openPage(app.url());
      await page.getByRole('button', { name: 'Read twenty pages, today' }).click();
      await expect.poll(() => page.textContent('h1')).toBe('One more, and the day is yours.');
      await page.getByRole('button', { name: 'New habit' }).click();
      await page.getByRole('textbox', { name: 'Habit' }).fill('Water the ferns');
      await page.getByRole('button', { name: 'Add habit' }).click();
      await page.getByRole('button', { name: 'Water the ferns, today' }).waitFor();
      await page.getByRole('link', { name: 'Progress' }).click();
      await page.reload();
      await expect.poll(() => page.getByRole('heading', { level: 2 }).allTextContents()).toContain('Water the ferns');
      expect(errors).toEqual([]);

      expect(await app.quit()).toBe(0);
      await expect(fetch(app.url())).rejects.toThrow();
    },
  );

  it('with no browser, has the script repair what does not compile, and does not claim that the page ran', async () => {
    const app = await start(NO_BROWSER);
    await expect.poll(app.output, FIRST_INSTALL).toContain('Ctrl+C');
    expect(app.output()).toMatch(
      /App\.tsx:6: .*no default export.*Fixing that.*did not see the app work.*No browser ran.*Done\./s,
    );
  });

  it('takes up a sample that was stopped and then killed, and later reopens it without the script', async () => {
    const stopped = await start(NO_BROWSER);
    await expect.poll(stopped.output, FIRST_INSTALL).toContain('Live preview');
    expect(await stopped.quit()).toBe(0);
    expect(stopped.output()).toContain('Paused.');

    const killed = await start(NO_BROWSER, { after: stopped });
    await expect.poll(killed.output).toContain("I'll build Tend");
    await killed.quit('SIGKILL');

    const resumed = await start(NO_BROWSER, { after: stopped });
    await expect.poll(resumed.output, FIRST_INSTALL).toContain('Ctrl+C');
    expect(resumed.output()).toMatch(/cut off.*Tend is ready.*Done\./s);
    expect((await fetch(resumed.url())).status).toBe(200);
    await resumed.quit();

    const again = await start(NO_BROWSER, { after: stopped });
    await expect.poll(again.output).toContain('Ctrl+C');
    expect(again.output()).toMatch(/a script plays.*> A habit tracker with streaks\nTend is ready/s);
    expect(again.output()).not.toContain('write_file');
    expect(await (await fetch(again.url())).text()).toContain('Tend');
  });

  it('brings back the last project with its history and preview, unless told to start another', async () => {
    const endpoint = await modelEndpoint([
      chatWrite('notes.txt', 'soup'),
      ...['Built it.', 'Added bread.', 'Built another.'].map((content) => chatReply({ content })),
    ]);
    const args = ['--base-url', endpoint.url, '--model', 'local', '--isolation', bestIsolation];
    const first = await start(['a recipe box', ...args]);
    await expect.poll(first.output, FIRST_INSTALL).toContain('Ctrl+C');

    const rival = await start(args, { after: first });
    expect(await rival.exitCode).toBe(1);
    expect(rival.output()).toContain('Another npm start is busy');
    await first.quit();
    await rm(join(first.root, 'projects'), { recursive: true });

    const second = await start(args, { after: first, input: 'add bread\n' });
    await expect.poll(second.output).toMatch(/> a recipe box\nBuilt it\..*running at.*Added bread.*Ctrl\+C/s);
    expect(await (await fetch(`${second.url()}/notes.txt`)).text()).toBe('soup');
    expect(JSON.stringify(endpoint.requests[2]?.messages)).toMatch(/a recipe box.*add bread"/);
    await second.quit();

    const third = await start(['--new', ...args], { after: first, input: 'a recipe box\n' });
    await expect.poll(third.output).toMatch(/Built another.*Ctrl\+C/s);
    expect(JSON.stringify(endpoint.requests[3]?.messages)).not.toContain('Built it.');
  });

  it('after a kill, asks only the question that was still open, and keeps the script away from it', async () => {
    const endpoint = await modelEndpoint([
      ...['Theme?', 'Icons?'].map((question) => chatReply({ tool_calls: [ask(question, 0)] })),
      chatReply({ content: 'Thanks.' }),
    ]);
    const args = ['--base-url', endpoint.url, '--model', 'local', '--isolation', bestIsolation];
    const killed = await start(['a shop', ...args], { input: '2\n', endInput: false });
    await expect.poll(killed.output, FIRST_INSTALL).toContain('Icons?\n');
    await killed.quit('SIGKILL');

    const sample = await start(NO_BROWSER, { after: killed });
    await expect.poll(sample.output).toContain('Live preview');
    await sample.quit();
    expect(sample.output()).not.toContain('a shop');

    const app = await start(args, { after: killed, input: '1\n' });
    await expect.poll(app.output).toMatch(/Icons\?\n {2}1\. Dark.*Thanks.*Ctrl\+C/s);
    expect(app.output()).not.toContain('Theme?\n  1. Dark');
    expect(JSON.stringify(endpoint.requests[2]?.messages)).toMatch(/answered: Light.*answered: Dark/);
    expect((await fetch(app.url())).status).toBe(200);
  });

  it('builds through an OpenAI-compatible endpoint, takes a follow-up, and keeps the files', async () => {
    const endpoint = await modelEndpoint([
      chatWrite('notes.txt', 'soup'),
      chatReply({ content: 'Built\u001b[2J it.' }),
      chatWrite('notes.txt', 'soup and bread'),
      chatReply({ content: 'Added bread.' }),
    ]);
    const args = ['a recipe box', '--base-url', endpoint.url, '--model', 'local', '--isolation', bestIsolation];
    const app = await start(args, { input: 'add bread\r\n' });
    await expect.poll(app.output, FIRST_INSTALL).toMatch(/Added bread.*Ctrl\+C/s);

    expect(app.output()).toContain('✓ write_file notes.txt\nBuilt it.');
    expect(JSON.stringify(endpoint.requests[2]?.messages)).toMatch(/a recipe box.*add bread"/);
    expect((await fetch(app.url())).status).toBe(200);
    expect(await app.quit()).toBe(0);
    const folder = /files are in (.+)/.exec(app.output())?.[1] ?? '';
    expect(await readFile(join(folder, 'notes.txt'), 'utf8')).toBe('soup and bread');
  });

  it("puts the model's questions, and takes an option's number or, at the end of the input, no answer", async () => {
    const endpoint = await modelEndpoint([
      chatReply({ tool_calls: ['Theme?', 'Icons?'].map(ask) }),
      chatReply({ content: 'Thanks.' }),
    ]);
    const args = ['a shop', '--base-url', endpoint.url, '--model', 'local', '--isolation', bestIsolation];
    const app = await start(args, { input: '2\n' });
    await expect.poll(app.output, FIRST_INSTALL).toContain('Thanks.');

    expect(app.output()).toContain('Theme?\n  1. Dark\n  2. Light');
    expect(JSON.stringify(endpoint.requests[1]?.messages)).toMatch(/answered: Light.*Choose for me/);
  });

  it("does not run a real model's code without isolation or consent", async () => {
    const endpoint = await modelEndpoint([]);
    const app = await start(['a shop', '--base-url', endpoint.url, '--model', 'local'], {
      input: 'y\n',
      env: await withoutBubblewrap(),
    });

    expect(await app.exitCode).toBe(1);
    expect(app.output()).toContain('--isolation none');
    expect(endpoint.requests).toEqual([]);
  });

  it.each([
    [['a recipe box'], /nothing was built.*ANTHROPIC_API_KEY.*--base-url/s],
    [['a shop', '--model', 'gpt-5.6'], /needs OPENAI_API_KEY/],
    [['a shop', '--base-url', 'http://127.0.0.1:9/v1'], /needs --model/],
    [['a shop', '--base-url', 'localhost:11434'], /must be an http or https URL/],
    [['--modle', 'x'], /Unknown option '--modle'.*Usage:/s],
  ])('given %j, says what to change and builds nothing', async (args, message) => {
    const app = await start(args);

    expect(await app.exitCode).toBe(1);
    expect(app.output()).toMatch(message);
    expect(await readdir(app.root)).toEqual(['templates']);
  });
});

describe.runIf(withSlow())('npm start, with a template from git', { timeout: 300_000 }, () => {
  async function repository() {
    const folder = await tempFolder();
    const server = `require('http').createServer((_, reply) => reply.end(require('fs').readFileSync('page.txt')))
      .listen(process.env.PORT, process.env.HOST);`;
    await writeFile(join(folder, 'package.json'), '{ "scripts": { "start": "node server.js" } }');
    await writeFile(join(folder, 'server.js'), server);
    await writeFile(join(folder, 'page.txt'), 'From the template');
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: folder });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'Start');
    return pathToFileURL(folder).href;
  }
  const pageOf = async (app) => {
    await expect.poll(app.output, FIRST_INSTALL).toContain('Ctrl+C');
    return (await fetch(app.url())).text();
  };

  it('shows it as it is when there is no model, though its server prints no address', async () => {
    const app = await start(['--template', await repository(), '--isolation', bestIsolation]);
    expect([await pageOf(app), app.output()]).toEqual(['From the template', expect.stringContaining('as it is')]);
  });

  it('builds on it, and reopens the project without being told the template again', async () => {
    const endpoint = await modelEndpoint([chatWrite('page.txt', 'Changed'), chatReply({ content: 'Done.' })]);
    const model = ['--base-url', endpoint.url, '--model', 'm', '--isolation', bestIsolation];
    const first = await start(['Change it', '--template', await repository(), ...model]);
    expect(await pageOf(first)).toBe('Changed');
    await first.quit();
    await rm(join(first.root, 'projects'), { recursive: true });

    expect(await pageOf(await start(model, { after: first }))).toBe('Changed');
  });

  it.each([
    [['--sandbox', 'podman'], '--sandbox must be local, docker or e2b, not "podman".'],
    [['--type', 'desktop'], '--type must be web or mobile'],
    [['--ref', 'v2'], '--ref needs --template.'],
    [['--template', 'file:///no/such/repository', '--isolation', 'none'], '/no/such/repository'],
  ])('refuses %j', async (args, message) => {
    const app = await start(args);
    expect([await app.exitCode, app.output()]).toEqual([1, expect.stringContaining(message)]);
  });
});
