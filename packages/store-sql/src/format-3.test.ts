import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { scriptedBuilder } from '../../core/test/runs.js';
import { sqliteStore } from './index.js';

// The engine wrote this in format 3, with a scripted model. It stands for users' data, so never regenerate or edit it.
const FIXTURE = new URL('../test/format-3.db', import.meta.url);

it('has the titles, metadata, order of use and times of a format 3 database', async () => {
  const path = join(await tempFolder(), 'copy.db');
  await copyFile(FIXTURE, path);
  const { projects } = scriptedBuilder([], { store: sqliteStore(path) }).builder;

  expect(await projects.list({ order: 'recent' })).toMatchObject([
    { id: 'café', title: 'Write a menu' },
    { id: 'bistro', title: 'Crêpes', metadata: { seats: [2, 4] } },
  ]);
  expect((await projects.history('café'))[0]).toMatchObject({ at: expect.any(Number), selection: { line: 1 } });
});
