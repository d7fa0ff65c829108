import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, readlink, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { mapLimited } from './map-limited.js';

/**
 * Copies the contents of one folder into another, several files at a time, which `fs.cp` does not do. Where the file
 * system can, copies share their blocks. They are never hard links, through which one project could change another.
 */
export async function copyTree(from: string, to: string, signal: AbortSignal): Promise<void> {
  for (let folders = ['']; folders.length > 0; ) {
    const listings = await mapLimited(folders, async (folder) => {
      const entries = await readdir(join(from, folder), { withFileTypes: true });
      return entries.map((entry) => ({ entry, path: join(folder, entry.name) }));
    });
    const level = listings.flat();
    await mapLimited(level, async ({ entry, path }) => {
      signal.throwIfAborted();
      if (entry.isDirectory()) await mkdir(join(to, path));
      else if (entry.isSymbolicLink()) await symlink(await readlink(join(from, path)), join(to, path));
      else if (entry.isFile()) await copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    });
    folders = level.filter(({ entry }) => entry.isDirectory()).map(({ path }) => path);
  }
}
