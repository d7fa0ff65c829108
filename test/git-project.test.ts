import { defineProjectType, memoryStore, Orchestrator } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { localSandbox } from '@buildloop/sandbox-local';
import { expect, it, onTestFinished } from 'vitest';
import { repository } from '../packages/core/test/git.js';
import { projectId, prompt } from '../packages/core/test/projects.js';
import { bestIsolation, tempFolder } from './support/machine.js';
import { write } from './support/real-project.js';

const SERVER = `const { HOST, PORT } = process.env;
require('node:http')
  .createServer((request, response) => response.end(require('node:fs').readFileSync('index.html')))
  .listen(PORT, HOST, () => console.log('http://' + HOST + ':' + PORT));
`;

it.each([{ dev: 'node server.js', start: 'exit 1' }, { start: 'node server.js' }])(
  'serves and builds a template from git with the default commands (%j)',
  async (scripts) => {
    const { path: git } = await repository({
      'package.json': JSON.stringify({ scripts: { ...scripts, build: './build.sh' } }),
      'build.sh': { text: '#!/bin/sh\nmkdir -p dist && cp index.html dist\n', mode: 0o755 },
      'server.js': SERVER,
      'menu.html': 'Coffee',
      'index.html': { link: 'menu.html' },
    });
    const builder = new Orchestrator({
      models: { default: scriptedModel([{ calls: [write('menu.html', 'Tea')] }, { text: 'Done.' }]) },
      sandbox: localSandbox({ root: await tempFolder(), isolation: bestIsolation }),
      projectTypes: [defineProjectType({ name: 'menu', template: { git, ref: 'main' } })],
      templateCache: await tempFolder(),
    });
    onTestFinished(() => builder.close());

    const { events, ...result } = await prompt(builder, { type: 'menu' });
    expect(result).toMatchObject({ status: 'completed', changedFiles: ['menu.html'] });
    const { url } = events.find((event) => event.type === 'preview_url');
    expect(await (await fetch(url)).text()).toBe('Tea');
    const built = await builder.projects.build(projectId);
    const pages = built.filter(({ path }) => path.endsWith('.html'));
    expect(pages.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()])).toEqual(
      ['index.html', '200.html', '404.html'].map((path) => [path, 'Tea']),
    );
  },
);

it("a project keeps its template's ignored files, and outlives a commit that cannot be installed", async () => {
  const manifest = (postinstall: string) => JSON.stringify({ scripts: { start: 'node server.js', postinstall } });
  const repo = await repository({ 'package.json': manifest('true'), 'server.js': SERVER, 'index.html': 'Coffee' });
  await repo.commit({ '.gitignore': 'index.html\nnode_modules' });
  const errors: unknown[] = [];
  const store = memoryStore();
  const sandbox = localSandbox({ root: await tempFolder(), isolation: bestIsolation });
  const builder = new Orchestrator({
    ...{ store, sandbox, templateCache: await tempFolder(), onError: (error) => errors.push(error) },
    models: { default: scriptedModel([{ text: 'Hello.' }]) },
    projectTypes: [defineProjectType({ name: 'menu', template: { git: repo.path } })],
  });
  onTestFinished(() => builder.close());
  await prompt(builder, { type: 'menu' });

  await repo.commit({ 'package.json': manifest('exit 3'), 'index.html': 'Tea' });
  await (await sandbox.connect((await store.getProject(projectId)).sandboxId)).destroy();
  expect(await (await fetch((await builder.projects.openPreview(projectId)).url)).text()).toBe('Coffee');
  expect(errors).toMatchObject([{ code: 'install_failed' }]);
  expect((await prompt(builder, { projectId: 'new', type: 'menu' })).error.code).toBe('install_failed');
});
