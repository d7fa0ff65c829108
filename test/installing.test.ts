import { once } from 'node:events';
import { cp, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { homedir, tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { anthropicSse } from '../packages/provider-adapters/test/anthropic-wire.js';
import { ENTRIES, PACKAGES, ROOT } from '../scripts/packages.mjs';
import { emptyProject, gitUrlOfWorkingTree, install, run, sourceFiles } from './support/installed.js';
import { bubblewrapWorks, chromiumPath, tempFolder } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has, withSlow } from './support/needs.js';
import { freePort } from './support/programs.js';
import { sandboxRoot, write } from './support/real-project.js';
import { startExample } from './support/terminal.js';

const { version, devDependencies, peerDependencies } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
const inRange = (...names: string[]) =>
  names.map((name) => `${name}@${devDependencies[name] ?? peerDependencies[name]}`);
/** Its zod is the oldest that a tool may use, so Buildloop gets a copy of its own. */
const HOST_OWN = [...inRange('@ai-sdk/anthropic', '@types/node'), 'zod@4.2'];
/** An entry point that cannot load without its optional peer. The other peers are loaded on first use. */
const LOADED_PEERS = inRange(
  '@modelcontextprotocol/client',
  '@opentelemetry/api',
  'react',
  'react-dom',
  '@types/react',
);
const tool = (name: string) => join(ROOT, 'node_modules/.bin', name);

let scratch: string;
beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'buildloop-installing-'));
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

/** What must hold however it was installed. `nameOf` gives an entry point's name there. */
function worksAsInstalled(project: () => string, nameOf: (entry) => string, templates: string) {
  const names = ENTRIES.map(nameOf);

  it('each entry point loads by import and by require, as one module', async () => {
    const program = `Promise.all(${JSON.stringify(names)}.map(async (name) => {
      const [required, imported] = [require(name), await import(name)];
      return Object.keys(imported).filter((key) => imported[key] === required[key]).length;
    })).then((counts) => console.log(JSON.stringify(counts)));`;
    const counts = await Promise.all(ENTRIES.map(async ({ source }) => Object.keys(await import(source)).length));
    expect(JSON.parse(await run(project(), process.execPath, '--eval', program))).toEqual(counts);
  });

  it('the types hold together, in a module and in CommonJS', async () => {
    const [core, testing] = ['core', 'core-testing'].map((id) => nameOf(ENTRIES.find((entry) => entry.id === id)));
    const program = `${names.map((name, index) => `export * as entry${index} from '${name}';`).join('\n')}
      import { defineTool, Orchestrator } from '${core}';
      import { z } from 'zod';
      defineTool({ name: 'a', description: '', input: z.object({ id: z.string() }), execute: ({ id }) => id.trim() });
      import { memorySandbox, scriptedModel } from '${testing}';
      const builder = new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: memorySandbox() });
      // @ts-expect-error
      builder.send({ prompt: 'With no project' });`;
    for (const file of ['use.mts', 'use.cts']) await writeFile(join(project(), file), program);
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
    expect(await run(project(), tool('tsc'), ...flags, 'use.mts', 'use.cts')).toBe('');
  });

  it('the templates are whole', async () => {
    const paths = await sourceFiles('packages/core/templates');
    expect(paths).toContain('packages/core/templates/mobile/package-lock.json');
    for (const path of paths) {
      const installed = join(project(), 'node_modules', templates, relative('packages/core/templates', path));
      expect(await readFile(installed, 'utf8')).toBe(await readFile(join(ROOT, path), 'utf8'));
    }
  });

  /** Saves a sample of the manual in the project, with the packages' names as they are there. */
  async function save(name: string, sample: string) {
    const renamed = (from: string) => nameOf(ENTRIES.find(({ specifier }) => specifier === from));
    await writeFile(join(project(), name), sample.replace(/(?<=from ')@buildloop[^']*/g, renamed));
    return join(project(), name);
  }

  /** Returns a function that starts a page's JavaScript sample, on a stand-in for Anthropic's API. Its starts share their data. */
  async function programIn(page: string, steps: object[]) {
    const [, sample] = /```js\n(.*?)```/s.exec(await readFile(join(ROOT, page), 'utf8'));
    // The test's helper passes arguments of its own.
    const program = await save(`${basename(page)}.mjs`, `process.argv.length = 2;\n${sample}`);
    const endpoint = await modelEndpoint(steps.map(anthropicSse));
    const HOME = await tempFolder();
    await symlink(await sandboxRoot(), join(HOME, '.buildloop'));
    const npm = { npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc') };
    const env = { HOME, ...npm, ANTHROPIC_API_KEY: 'test', ANTHROPIC_BASE_URL: endpoint.url };
    return (more = {}) => startExample([], { program, cwd: HOME, env: { ...env, ...more } });
  }

  describe.runIf(has('bubblewrap', bubblewrapWorks) && has('Chromium', chromiumPath))('the manual', () => {
    const page = (text: string) =>
      write('src/App.tsx', `export default function App() {\n  return <h1>${text}</h1>;\n}\n`);

    it("the README's quick start builds an app, finds it working, and keeps it", async () => {
      const question = { name: 'ask_user', input: { question: 'Which habits?' } };
      const steps = [{ calls: [question] }, { calls: [page('Habits')] }, { text: 'Done.' }, { text: 'It is there.' }];
      const start = await programIn('README.md', steps);

      const first = await start();
      await expect.poll(first.output, { timeout: 240_000 }).toContain('verdict:');
      expect(first.output()).toMatch(/status: 'completed',.*verdict: 'working'/s);
      await first.quit();

      const second = await start();
      await expect.poll(second.output, { timeout: 60_000 }).toContain('verdict:');
      expect(await (await fetch(`${/http:\S+/.exec(second.output())?.[0]}/src/App.tsx`)).text()).toContain('Habits');
    });

    it('the publishing guide builds an app with accounts, and its site takes a sign-up', async () => {
      const steps = [{ calls: [{ name: 'add_backend', input: {} }] }, { calls: [page('Notes')] }, { text: 'Done.' }];
      const start = await programIn('docs/guides/publishing.md', steps);
      const port = await freePort();
      const host = await start({ SITES_PORT: port });

      await expect.poll(host.output, { timeout: 280_000 }).toMatch(/Published at|Error/);
      const site = `my-notes.localhost:${port}`;
      expect(host.output()).toContain(`Published at http://${site}`);
      const headers = { host: site, origin: `http://${site}`, 'content-type': 'application/json' };
      const signUp = request({ host: '127.0.0.1', port, method: 'POST', path: '/api/auth/sign-up/email', headers });
      signUp.end(JSON.stringify({ name: 'Ben', email: 'ben@example.com', password: 'correct horse' }));
      const [response] = await once(signUp, 'response');
      expect(await json(response)).toMatchObject({ user: { name: 'Ben' } });
    });
  });

  it("the testing guide's tests pass on the other guides' code", async () => {
    for (const guide of ['tools', 'hosting', 'testing']) {
      const text = await readFile(join(ROOT, `docs/guides/${guide}.md`), 'utf8');
      for (const [, name, sample] of text.matchAll(/```ts (\S+)\n(.*?)```/gs)) await save(name, sample);
    }
    const report = JSON.parse(await run(project(), tool('vitest'), 'run', '--reporter=json'));
    expect(report).toMatchObject({ success: true, numPassedTests: 4 });
  });
}

describe.runIf(withSlow())('the packed tarballs, in an empty project', { timeout: 300_000 }, () => {
  const tarballOf = (name: string) => join(scratch, `buildloop-${name}-${version}.tgz`);
  let project: string;
  beforeAll(async () => {
    await run(ROOT, process.execPath, 'scripts/pack.mjs', scratch);
    project = await emptyProject(join(scratch, 'from tarballs'));
    await install(project, ...PACKAGES.map(({ name }) => tarballOf(name)), ...HOST_OWN, ...LOADED_PEERS);
  });

  worksAsInstalled(
    () => project,
    ({ specifier }) => specifier,
    '@buildloop/core/templates',
  );

  it.each(PACKAGES)('$name passes publint and attw, and has a README, a licence and source maps', async ({ name }) => {
    await run(ROOT, tool('publint'), '--strict', tarballOf(name));
    await run(ROOT, tool('attw'), tarballOf(name));
    const files = await readdir(join(project, 'node_modules/@buildloop', name), { recursive: true });
    const maps = files.filter((file) => /^dist.*\.js$/.test(file)).map((file) => `${file}.map`);
    expect(files).toEqual(expect.arrayContaining(['README.md', 'LICENSE', 'dist/index.js.map', ...maps]));
  });
});

describe.runIf(withSlow())('the repository, installed from git in an empty project', { timeout: 300_000 }, () => {
  let project: string;
  beforeAll(async () => {
    project = await emptyProject(join(scratch, 'from git'));
    await install(project, await gitUrlOfWorkingTree(join(scratch, 'repository')), ...HOST_OWN);
  }, 900_000);

  it('installs no heavy driver, and says which one to install when it is needed', async () => {
    // Should a driver load after all, this is all that it can reach.
    const { url } = await modelEndpoint([]);
    const { host } = new URL(url);
    const program = `
      import { loadTemplate, webProject } from 'buildloop';
      import { browserCheck } from 'buildloop/browser-check';
      import { dockerSandbox } from 'buildloop/sandbox-docker';
      import { e2bSandbox } from 'buildloop/sandbox-e2b';
      import { postgresStore, sqliteStore } from 'buildloop/store-sql';
      Object.assign(process.env, { E2B_API_KEY: 'unused', DOCKER_HOST: 'tcp://${host}' });
      const create = async (provider) =>
        provider.create({ projectId: 'app', template: await loadTemplate(webProject), onProgress() {} });
      const { signal } = new AbortController();
      const uses = [
        () => sqliteStore('projects.db').getProject('app'),
        () => postgresStore('postgres://${host}/none').getProject('app'),
        () => create(dockerSandbox()),
        () => create(e2bSandbox({ apiUrl: 'http://${host}' })),
        () => browserCheck().render({ url: 'http://${host}', device: 'desktop' }, { signal }),
      ];
      for (const use of uses) console.log(await use().catch((error) => error.message));`;
    const said = await run(project, process.execPath, '--input-type=module', '--eval', program);
    expect(said.match(/(?<=npm install )[\w-]+/g)).toEqual(['libsql', 'pg', 'dockerode', 'e2b', 'playwright-core']);
  });

  it('passes publint and attw', async () => {
    await cp(join(project, 'node_modules/buildloop'), join(scratch, 'package'), { recursive: true });
    await run(scratch, 'tar', '-czf', 'buildloop.tgz', 'package');
    await run(ROOT, tool('publint'), '--strict', join(scratch, 'buildloop.tgz'));
    await run(ROOT, tool('attw'), join(scratch, 'buildloop.tgz'));
  });

  describe('with its optional peers', () => {
    const drivers = inRange('bullmq', 'ioredis', 'libsql', 'pg', '@electric-sql/pglite', 'playwright-core');
    beforeAll(() => install(project, ...LOADED_PEERS, ...drivers), 900_000);
    worksAsInstalled(
      () => project,
      ({ bundled }) => bundled,
      'buildloop/bundle/templates',
    );
  });
});
