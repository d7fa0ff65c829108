import { writeFileSync } from 'node:fs';
import { mkdir, readdir, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { setUp } from '../test/fixtures.js';

it('a port goes to one sandbox, after its end too, until all have gone. Then the oldest of a deleted one is next', async () => {
  const { root, create } = await setUp({ isolation: 'none' });
  const portOf = async (sandbox) => (await sandbox.previewAddress()).port;
  const [idle, deleted] = [await create(), await create()];
  const [idlePort, deletedPort] = [await portOf(idle), await portOf(deleted)];
  await idle.stop();
  await deleted.destroy();

  const folder = join(root, 'ports');
  await mkdir(folder, { recursive: true });
  const claimed = new Set(await readdir(folder));
  const rest = Array.from({ length: 12_000 }, (_, index) => 20_000 + index).filter((port) => !claimed.has(`${port}`));
  const unclaimed = rest.splice(6_000, 1)[0];
  for (const port of rest) writeFileSync(join(folder, `${port}`), 'gone');
  await utimes(join(folder, `${idlePort}`), 1, 1);
  await utimes(join(folder, `${deletedPort}`), 2, 2);

  expect([await portOf(await create()), await portOf(await create())]).toEqual([unclaimed, deletedPort]);
});
