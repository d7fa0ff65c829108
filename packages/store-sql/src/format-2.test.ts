import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { chunkOf, siteNode } from '../../../test/support/sites.js';
import { sqliteStore } from './index.js';

// The engine wrote this in format 2, with a stand-in for the build. It stands for users' data, so never regenerate or edit it.
const FIXTURE = new URL('../test/format-2.db', import.meta.url);

it('serves the site of a format 2 database, which was rolled back, and has its log', async () => {
  const path = join(await tempFolder(), 'copy.db');
  await copyFile(FIXTURE, path);
  const { ask, releases } = await siteNode({ store: sqliteStore(path) });

  expect([(await ask('cafe')).text, (await ask('cafe', chunkOf('two'))).text]).toEqual([chunkOf('one'), 'two']);
  const { bytes } = await ask('cafe', '/men%C3%BC.txt', { headers: { 'accept-encoding': 'br' } });
  expect(String(brotliDecompressSync(bytes))).toBe('Soup and bread. '.repeat(50));
  expect(await releases.list('app')).toMatchObject([{ isLive: true }, { isLive: false }]);
  expect(await releases.logs('app')).toMatchObject([{ text: 'Open' }]);
});
