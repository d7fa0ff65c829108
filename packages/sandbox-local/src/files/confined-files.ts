import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { chmod, lstat, open, readdir, rename, rm, rmdir, unlink, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { BuildloopError, type FileInfo, type FileRead, type ProjectFile, type ScanOptions } from '@buildloop/core';
import type { Layout } from '../layout.js';
import { mapLimited } from './map-limited.js';
import { descend, type PinnedFolder, withFolder } from './pinned-folder.js';
import { resolveLinks } from './resolve-links.js';
import { asFileError, hasCode, unlessMissing } from './system-errors.js';

/** A project's files, reached from the host in a way that cannot leave the project. */
export class ConfinedFiles {
  private readonly layout: Layout;
  private readonly directory: string;

  constructor(layout: Layout, directory: string) {
    this.layout = layout;
    this.directory = directory;
  }

  realPath(path: string): Promise<string> {
    return explaining(`resolve ${path}`, async () => (await this.resolve(path)).join('/') || '.');
  }

  read(path: string, maxBytes: number): Promise<FileRead> {
    return explaining(`read ${path}`, async () => {
      const read = this.at(await this.resolve(path), (folder, name) => readEntry(folder, name, maxBytes));
      return (await read.catch(unlessMissing)) ?? { kind: 'missing' };
    });
  }

  write({ path, bytes }: ProjectFile): Promise<void> {
    return explaining(`write ${path}`, async () => {
      const names = await this.resolve(path);
      const staged = join(this.layout.base, `.write-${randomUUID()}`);
      try {
        await writeFile(staged, bytes);
        await this.at(names, (folder, name) => replace(join(folder.path, name), staged), { create: true });
      } catch (error) {
        await rm(staged, { force: true });
        throw error;
      }
    });
  }

  delete(path: string): Promise<boolean> {
    return explaining(`delete ${path}`, async () => {
      // The last name is not resolved, so that a link goes and its target stays.
      const names = [...(await this.resolve(posix.dirname(path))), posix.basename(path)];
      if (['.', '..'].includes(posix.basename(path))) throw new BuildloopError('file_error', `Cannot delete ${path}.`);
      return (await this.at(names, remove).catch(unlessMissing)) ?? false;
    });
  }

  scan({ under, skip, maxFiles }: ScanOptions): Promise<FileInfo[]> {
    const found: FileInfo[] = [];
    const visit = async (folder: PinnedFolder, names: string[], pathOf: (name: string) => string): Promise<void> => {
      const stats = await mapLimited(names, (name) =>
        lstat(join(folder.path, name), { bigint: true }).catch(unlessMissing),
      );
      for (const [index, name] of names.entries()) {
        const path = pathOf(name);
        const stat = stats[index];
        if (stat?.isFile() || stat?.isSymbolicLink()) {
          const version = `${stat.ino}:${stat.ctimeNs}:${stat.size}`;
          found.push({ path, kind: stat.isFile() ? 'file' : 'symlink', size: Number(stat.size), version });
          if (found.length > maxFiles) throw new BuildloopError('too_large', `There are more than ${maxFiles} files.`);
        } else if (stat?.isDirectory() && (path === under || !skip.includes(name))) {
          const enter = async (inner: PinnedFolder): Promise<void> =>
            visit(inner, await readdir(inner.path), (child) => posix.join(path, child));
          // One locked folder must not make the whole project unlistable.
          await descend(folder, [name], enter).catch((error) => hasCode(error, 'EACCES') || unlessMissing(error));
        }
      }
    };
    return explaining(`list ${under}`, async () => {
      await this.at(await this.resolve(under), (folder, name) => visit(folder, [name], () => under)).catch(
        unlessMissing,
      );
      return found;
    });
  }

  private resolve(path: string): Promise<string[]> {
    return resolveLinks(path, { app: this.layout.app, directory: this.directory });
  }

  /** Calls `use` with the folder that holds the last of `names`, and that name. */
  private at<T>(
    names: string[],
    use: (folder: PinnedFolder, name: string) => Promise<T>,
    options?: { create: boolean },
  ): Promise<T> {
    const name = names.at(-1);
    if (name === undefined) return withFolder(this.layout.base, (base) => use(base, 'app'));
    return withFolder(this.layout.app, (app) =>
      descend(app, names.slice(0, -1), (folder) => use(folder, name), options),
    );
  }
}

function explaining<T>(action: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error) => Promise.reject(asFileError(action, error)));
}

async function readEntry(folder: PinnedFolder, name: string, maxBytes: number): Promise<FileRead> {
  const path = join(folder.path, name);
  const stat = await lstat(path);
  if (!stat.isFile()) return { kind: stat.isDirectory() ? 'directory' : 'special' };
  if (stat.size > maxBytes) return { kind: 'too_large', size: stat.size };
  // The flags and `end` hold even if it has become a link or a pipe, or has grown, since it was looked at.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const bytes = await buffer(file.createReadStream({ end: maxBytes }));
  return bytes.length > maxBytes ? { kind: 'too_large', size: bytes.length } : { kind: 'file', bytes };
}

async function replace(path: string, staged: string): Promise<void> {
  const old = await lstat(path).catch(unlessMissing);
  if (old?.isFile()) await chmod(staged, old.mode & 0o777);
  await rename(staged, path);
}

async function remove(folder: PinnedFolder, name: string): Promise<true> {
  const path = join(folder.path, name);
  if ((await lstat(path)).isDirectory()) {
    await descend(folder, [name], async (inner) => {
      for (const child of await readdir(inner.path)) await remove(inner, child).catch(unlessMissing);
    });
    await rmdir(path);
  } else {
    await unlink(path);
  }
  return true;
}
