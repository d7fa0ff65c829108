import { defineProjectType, Orchestrator } from '@buildloop/core';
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
    expect(built.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()])).toEqual([['index.html', 'Tea']]);
  },
);
