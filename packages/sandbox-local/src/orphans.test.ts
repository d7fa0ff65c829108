import { execFile } from 'node:child_process';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { defineProjectType, memoryStore, Orchestrator } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { setUp, template } from '../test/fixtures.js';
import { localSandbox } from './index.js';

const projectsIn = async (root: string) =>
  (await readdir(join(root, 'projects'))).map((name) => name.split('-')[0]).sort();

it.each([
  ['the default store', undefined, []],
  ['a store that may outlive it', memoryStore(), ['shop']],
])('an orchestrator with %s leaves only the folders that can be reached', async (_, store, left) => {
  const [root, folder] = [await tempFolder(), await tempFolder()];
  await writeFile(join(folder, 'package.json'), '{}');
  const projectTypes = [
    defineProjectType({ name: 'web', template: { folder }, installCommand: 'true', devCommand: 'false' }),
  ];
  const models = { default: scriptedModel([{ text: 'Done.' }]) };
  const builder = new Orchestrator({ models, store, projectTypes, sandbox: localSandbox({ root, isolation: 'none' }) });
  await (await builder.send({ projectId: 'shop', prompt: 'Go' })).result;
  expect(await projectsIn(root)).toEqual(['shop']);

  await builder.close();
  expect(await projectsIn(root)).toEqual(left);
});

it('removes what a process with its store in memory has left, and nothing of one that lives or has a lasting store', async () => {
  const { root, provider } = await setUp({ isolation: 'none' });
  const script = `
    const { localSandbox } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
    const provider = localSandbox({ root: process.argv[1], isolation: 'none' });
    const request = { template: { id: 'empty', files: [], installCommand: 'true' }, onProgress() {} };
    await provider.create({ ...request, projectId: 'lasting' });
    await provider.create({ ...request, projectId: 'orphan', forgottenAt: 'close' });
    process.exit();`;
  await provider.create({ projectId: 'living', template: template(), forgottenAt: 'exit', onProgress() {} });
  await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script, root]);
  expect(await projectsIn(root)).toEqual(['lasting', 'living', 'orphan']);

  const next = await setUp({ isolation: 'none', root });
  await next.create();
  await next.provider.close();
  expect(await projectsIn(root)).toEqual(['lasting', 'living', 'shop']);
});
