import { randomUUID } from 'node:crypto';
import { closeSync, constants, fchmodSync, openSync, renameSync, writeFile, writeFileSync } from 'node:fs';
import { lstat, open, readdir, rmdir, symlink, unlink } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { BuildloopError, type FileInfo, type FileRead, type ProjectFile, type ScanOptions } from '@buildloop/core';
import { mapLimited } from './map-limited.js';
import { descend, type PinnedFolder, withFolder } from './pinned-folder.js';
import { resolveLinks } from './resolve-links.js';
import { type Listings, TreeScan } from './scan-tree.js';
import { asFileError, hasCode, lstatIfThere, unlessMissing } from './system-errors.js';

const NEW_FILE_MODE = 0o644;
/** Up to this size, writing a file takes less time than the trips to a file thread would. */
const SMALL_FILE_BYTES = 64 * 1024;

export interface Folders {
  /** Holds the project. A file is written here, where no watcher sees it, and then moved into place. */
  base: string;
  /** The project. */
  app: string;
}

/** A project's files, reached in a way that cannot leave the project. */
export class ConfinedFiles {
  private readonly folders: Folders;
  private readonly directory: string;
  private lastFullScan: Listings = new Map();

  constructor(folders: Folders, directory: string) {
    this.folders = folders;
    this.directory = directory;
  }

  realPath(path: string): Promise<string> {
    return explaining(`resolve ${path}`, async () => this.resolve(path).join('/') || '.');
  }

  read(path: string, maxBytes: number): Promise<FileRead> {
    return explaining(`read ${path}`, async () => {
      const read = this.at(this.resolve(path), (folder, name) => readEntry(folder, name, maxBytes));
      return (await read.catch(unlessMissing)) ?? { kind: 'missing' };
    });
  }

  async write(files: ProjectFile[]): Promise<void> {
    const resolved = await mapLimited(files, async (file) => {
      const names = await explaining(`write ${file.path}`, async () => this.resolve(file.path));
      return [names.join('/'), { names, ...file }] as const;
    });
    // They are written side by side, so of two that lead to one file only the later is kept.
    await mapLimited([...new Map(resolved).values()], ({ names, path, bytes, mode }) =>
      explaining(`write ${path}`, () =>
        this.replace(names, async (staged, place) => {
          const old = mode === undefined ? lstatIfThere(place) : undefined;
          await createFile(staged, bytes, (mode ?? (old?.isFile() ? old.mode : NEW_FILE_MODE)) & 0o777);
        }),
      ),
    );
  }

  link(path: string, target: string): Promise<void> {
    return explaining(`link ${path}`, async () =>
      this.replace(this.resolveFolderOf(path, 'link'), (staged) => symlink(target, staged)),
    );
  }

  delete(path: string): Promise<boolean> {
    return explaining(`delete ${path}`, async () => {
      const names = this.resolveFolderOf(path, 'delete');
      if (!lstatIfThere(join(this.folders.app, ...names))) return false;
      return (await this.at(names, remove).catch(unlessMissing)) ?? false;
    });
  }

  async scan(options: ScanOptions): Promise<FileInfo[]> {
    const scan = new TreeScan(options, this.folders.app, this.lastFullScan);
    for (const path of options.under) {
      await explaining(`list ${path}`, async () =>
        this.at(this.resolve(path), (folder, name) => scan.add(folder, name, path)).catch(unlessMissing),
      );
    }
    if (options.under.includes('.')) this.lastFullScan = scan.listings;
    return scan.found;
  }

  /** Has `make` build the entry outside the project, and moves it into place in one step. */
  private replace(names: string[], make: (staged: string, place: string) => Promise<void>): Promise<void> {
    const put = async (folder: PinnedFolder, name: string, stage = this.folders.base): Promise<void> => {
      const [staged, place] = [join(stage, `.write-${randomUUID()}`), join(folder.path, name)];
      try {
        await make(staged, place);
        renameSync(staged, place);
      } catch (error) {
        await unlink(staged).catch(() => {});
        // Nothing can be moved into another mount, such as an overlay of packages, so there it is built beside its place.
        if (!hasCode(error, 'EXDEV') || stage === folder.path) throw error;
        await put(folder, name, folder.path);
      }
    };
    return this.at(names, put, { create: true });
  }

  /** Leaves the last name unresolved, so that a link there is acted on and its target is not. */
  private resolveFolderOf(path: string, action: string): string[] {
    const names = this.resolve(posix.dirname(path));
    const name = posix.basename(path);
    if (['', '.', '..'].includes(name)) throw new BuildloopError('file_error', `Cannot ${action} ${path}.`);
    return [...names, name];
  }

  private resolve(path: string): string[] {
    return resolveLinks(path, { app: this.folders.app, directory: this.directory });
  }

  /** Calls `use` with the folder that holds the last of `names`, and that name. */
  private at<T>(
    names: string[],
    use: (folder: PinnedFolder, name: string) => Promise<T>,
    options?: { create: boolean },
  ): Promise<T> {
    const name = names.at(-1);
    if (name === undefined) return withFolder(this.folders.base, (base) => use(base, basename(this.folders.app)));
    return withFolder(this.folders.app, (app) =>
      descend(app, names.slice(0, -1), (folder) => use(folder, name), options),
    );
  }
}

function explaining<T>(action: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error) => Promise.reject(asFileError(action, error)));
}

/** By descriptor, since the project's own processes may be able to put a link at `path`. */
async function createFile(path: string, bytes: Uint8Array, mode: number): Promise<void> {
  const fd = openSync(path, 'wx');
  try {
    await (bytes.length > SMALL_FILE_BYTES ? promisify(writeFile) : writeFileSync)(fd, bytes);
    fchmodSync(fd, mode);
  } finally {
    closeSync(fd);
  }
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
