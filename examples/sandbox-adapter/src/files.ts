import { randomUUID } from 'node:crypto';
import { chmod, lstat, mkdir, readdir, readFile, readlink, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { BuildloopError, type FileInfo, type FileRead, type Sandbox } from '@buildloop/core';

type Files = Pick<Sandbox, 'realPaths' | 'readFiles' | 'writeFiles' | 'writeLinks' | 'deleteFiles' | 'scan'>;

/** The file calls of a sandbox, on a folder. `mustExist` throws once the sandbox is gone. */
export function folderFiles(directory: string, mustExist: () => Promise<void>): Files {
  async function inside(path: string): Promise<string> {
    const real = await follow(join(directory, path));
    if (real === directory || real.startsWith(`${directory}/`)) return real;
    throw new BuildloopError('outside_project', `${path} leads out of the project.`);
  }

  /** Where a link itself is, and not where it leads. */
  const entry = async (path: string) => join(await inside(dirname(path)), basename(path));

  async function each<Item, Result>(items: Item[], act: (item: Item) => Promise<Result>): Promise<Result[]> {
    await mustExist();
    const results: Result[] = [];
    try {
      for (const item of items) results.push(await act(item));
    } catch (cause) {
      await mustExist();
      throw cause instanceof BuildloopError ? cause : new BuildloopError('file_error', String(cause), { cause });
    }
    return results;
  }

  return {
    realPaths: (paths) => each(paths, async (path) => relative(directory, await inside(path)) || '.'),

    readFiles: (paths, { maxBytes }) =>
      each(paths, async (path): Promise<FileRead> => {
        const real = await inside(path);
        const stats = await statOf(real);
        if (!stats) return { kind: 'missing' };
        if (!stats.isFile()) return { kind: stats.isDirectory() ? 'directory' : 'special' };
        if (stats.size > maxBytes) return { kind: 'too_large', size: stats.size };
        return { kind: 'file', bytes: await readFile(real) };
      }),

    async writeFiles(files) {
      await each(files, async ({ path, bytes, mode }) => {
        const real = await inside(path);
        const ownMode = (await statOf(real))?.mode ?? 0o644;
        await replace(real, async (draft) => {
          await writeFile(draft, bytes);
          await chmod(draft, (mode ?? ownMode) & 0o777);
        });
      });
    },

    async writeLinks(links) {
      await each(links, async ({ path, target }) => replace(await entry(path), (draft) => symlink(target, draft)));
    },

    deleteFiles: (paths) =>
      each(paths, async (path) => {
        const real = await entry(path);
        if (!(await statOf(real))) return false;
        await rm(real, { recursive: true, force: true });
        return true;
      }),

    async scan({ under, skip, maxFiles }) {
      const found: FileInfo[] = [];
      async function visit(path: string, real: string): Promise<void> {
        const stats = await statOf(real);
        if (!stats) return;
        if (stats.isDirectory()) {
          if (!under.includes(path) && skip.includes(basename(path))) return;
          for (const name of await readdir(real)) await visit(join(path, name), join(real, name));
          return;
        }
        const version = [stats.ino, stats.ctimeMs, stats.size, stats.mode].join();
        const info = { path, size: stats.size, mode: stats.mode & 0o777, version };
        if (stats.isFile()) found.push({ ...info, kind: 'file' });
        if (stats.isSymbolicLink()) found.push({ ...info, kind: 'symlink', target: await readlink(real) });
        if (found.length > maxFiles) throw new BuildloopError('too_large', `There are over ${maxFiles} files.`);
      }
      await each(under, async (path) => visit(path, await inside(path)));
      return found;
    },
  };
}

const statOf = (path: string) =>
  lstat(path).catch((error) => (['ENOENT', 'ENOTDIR'].includes(error.code) ? undefined : Promise.reject(error)));

/** As `realpath`, but the file need not exist, nor need a link's target. */
async function follow(path: string, hops = 0): Promise<string> {
  if (path === '/') return path;
  if (hops > 40) throw new Error('Too many symlinks.');
  const real = join(await follow(dirname(path), hops), basename(path));
  if (!(await statOf(real))?.isSymbolicLink()) return real;
  return follow(resolve(dirname(real), await readlink(real)), hops + 1);
}

/** Makes a draft beside `path` and renames it, so that nothing sees half a file. */
async function replace(path: string, make: (draft: string) => Promise<void>): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await make(draft);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
