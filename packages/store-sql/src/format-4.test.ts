import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { prompt, stored } from '../../core/test/projects.js';
import { scriptedBuilder } from '../../core/test/runs.js';
import { sqliteStore } from './index.js';

// The engine wrote this in format 4, with a scripted model. It stands for users' data, so never regenerate or edit it.
const FIXTURE = new URL('../test/format-4.db', import.meta.url);

it('goes on with a project of a format 4 database, whatever code made its snapshots', async () => {
  const path = join(await tempFolder(), 'copy.db');
  await copyFile(FIXTURE, path);
  const store = sqliteStore(path);
  const { builder, model } = scriptedBuilder([{ text: 'Twelve days.' }], { store, checks: false });
  expect(await store.getSnapshot('café', 'whole-log')).toMatchObject({ seq: 101 });

  expect(await stored(builder, 'day 1.txt', 'café')).toBe('soup 1\n');
  expect(await prompt(builder, { projectId: 'café' })).toMatchObject({ status: 'completed' });
  const days = JSON.stringify(model.requests[0].messages).match(/(?<=The menu of day )\d+/g);
  expect(days.join(' ')).toBe('1 2 3 4 5 6 7 8 9 10 11 12');
});
