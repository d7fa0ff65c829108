import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { OrchestratorOptions, Store } from '@buildloop/core';

/** Keeps the keys that users give, in a file each, under a folder for each project. A product would use its own vault. */
export async function secretFiles(
  folder: string,
  store: Store,
): Promise<Pick<OrchestratorOptions, 'secrets' | 'saveSecret'>> {
  const folderOf = (projectId: string): string => join(folder, Buffer.from(projectId).toString('base64url'));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    const isDeleted = !(await store.getProject(Buffer.from(name, 'base64url').toString()));
    if (isDeleted) await rm(join(folder, name), { recursive: true });
  }

  return {
    async secrets({ projectId }) {
      const names = (await readdir(folderOf(projectId)).catch(() => [])).filter((name) => !name.startsWith('.'));
      const read = async (name: string) => [name, await readFile(join(folderOf(projectId), name), 'utf8')];
      return Object.fromEntries(await Promise.all(names.map(read)));
    },
    async saveSecret({ projectId, name, value }) {
      const partial = join(folderOf(projectId), `.${name}`);
      await mkdir(folderOf(projectId), { recursive: true });
      await writeFile(partial, value, { mode: 0o600 });
      await rename(partial, join(folderOf(projectId), name));
    },
  };
}
