import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../scripts/packages.mjs';
import { tempFolder } from './support/machine.js';

async function referenceWith(text: string) {
  const folder = await tempFolder();
  const page = join(folder, 'page.md');
  await writeFile(page, text);
  const script = join(ROOT, 'scripts/reference.mjs');
  return {
    generate: (...flags: string[]) =>
      spawnSync(process.execPath, [script, '--folder', folder, ...flags], { encoding: 'utf8' }),
    read: () => readFile(page, 'utf8'),
  };
}

it('finds a stale table, and replaces only the table', async () => {
  const stale = 'Before\n\n<!-- table: options DockerLimits -->\n\n| Old |\n|---|\n\nAfter\n\n<!-- table: errors -->\n';
  const { generate, read } = await referenceWith(stale);

  expect(generate('--check')).toMatchObject({ status: 1, stderr: expect.stringContaining('page.md') });
  expect(await read()).toBe(stale);

  expect(generate().status).toBe(0);
  expect(await read()).toMatch(/^Before\n\n<!--.*\n\n\| Option .*\n(\|.*\n)+\nAfter\n/);
  expect(await read()).toMatch(/\| `memoryMb` \| `number` \| `[\d_]+`/);
  expect(await read()).toContain('| `busy` | 409 | The project is busy');
});

it('refuses a mistyped request, which would leave its table unchecked', async () => {
  const { generate } = await referenceWith('<!-- tabel: errors -->\n');
  expect(generate('--check')).toMatchObject({ status: 1, stderr: expect.stringContaining('tabel: errors') });
});
