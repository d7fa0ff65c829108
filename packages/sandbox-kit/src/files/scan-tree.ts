import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { BuildloopError, type FileInfo, type ScanOptions } from '@buildloop/core';
import { descend, type PinnedFolder } from './pinned-folder.js';
import { hasCode, unlessMissing } from './system-errors.js';
import { TimeSlices } from './time-slices.js';

/** Reading a folder cannot be sliced, so one past this size, of a few thousand names, is read on a thread. */
const LARGE_FOLDER_BYTES = 64 * 1024;

/** What a scan found, by path. */
export type Sightings = Map<string, { info: FileInfo; ino: number; ctimeMs: number }>;

/** One scan. Its calls are synchronous, in short slices: a trip to a file thread costs several times an `lstat`. */
export class TreeScan {
  readonly found: Sightings = new Map();
  private readonly options: ScanOptions;
  private readonly app: string;
  private readonly earlier: Sightings;
  private readonly slices = new TimeSlices();

  constructor(options: ScanOptions, app: string, earlier: Sightings) {
    this.options = options;
    this.app = app;
    this.earlier = earlier;
  }

  /** Adds `name` in `folder`, and all below it, as `path`. It is entered even if it is one to skip. */
  async add(folder: PinnedFolder, name: string, path: string): Promise<void> {
    const size = this.look(folder, name, path);
    if (size !== undefined) await this.enter(folder, name, path, size);
    await this.slices.pause();
  }

  private async enter(parent: PinnedFolder, name: string, path: string, size: number): Promise<void> {
    const prefix = path === '.' ? '' : `${path}/`;
    const list = async (folder: PinnedFolder): Promise<void> => {
      for (const child of size > LARGE_FOLDER_BYTES ? await readdir(folder.path) : readdirSync(folder.path)) {
        const childSize = this.look(folder, child, prefix + child);
        if (childSize !== undefined && !this.options.skip.includes(child)) {
          await this.enter(folder, child, prefix + child, childSize);
        }
        const pause = this.slices.pause();
        if (pause) await pause;
      }
    };
    // One locked folder must not make the whole project unlistable.
    await descend(parent, [name], list).catch((error) => hasCode(error, 'EACCES') || unlessMissing(error));
  }

  /** Lists a file or a link. Of a folder it returns the size. */
  private look(folder: PinnedFolder, name: string, path: string): number | undefined {
    if (!this.keepIfUnchanged(path)) {
      const entry = `${folder.path}/${name}`;
      const stat = lstatSync(entry, { throwIfNoEntry: false });
      if (stat?.isDirectory()) return stat.size;
      const info = stat ? describe(entry, path, stat) : undecodable(name, path);
      if (info) this.found.set(path, { info: Object.freeze(info), ino: stat?.ino ?? -1, ctimeMs: stat?.ctimeMs ?? -1 });
    }
    const { maxFiles } = this.options;
    if (this.found.size > maxFiles) throw new BuildloopError('too_large', `There are more than ${maxFiles} files.`);
    return undefined;
  }

  /**
   * A plain path is twice as fast as a pinned one, but a swapped folder could lead it outside. So it only confirms
   * what an earlier scan saw in a pinned folder, and nothing that it finds is reported.
   */
  private keepIfUnchanged(path: string): boolean {
    const seen = this.earlier.get(path);
    if (!seen) return false;
    try {
      const { ino, ctimeMs, size, mode } = lstatSync(`${this.app}/${path}`);
      const { info } = seen;
      if (ino !== seen.ino || ctimeMs !== seen.ctimeMs || size !== info.size || (mode & 0o777) !== info.mode)
        return false;
    } catch {
      return false;
    }
    this.found.set(path, seen);
    return true;
  }
}

/** A name that is not UTF-8 does not lead back to its file. It is listed all the same, so that it can be reported. */
function undecodable(name: string, path: string): FileInfo | undefined {
  return name.includes('\uFFFD') ? { path, kind: 'file', size: 0, mode: 0, version: 'undecodable' } : undefined;
}

function describe(entry: string, path: string, stat: Stats): FileInfo | undefined {
  const { size, ino, ctimeMs } = stat;
  const mode = stat.mode & 0o777;
  // The file system's clock can be coarse, so the time alone can miss a change.
  const version = `${ino}:${ctimeMs}:${size}:${mode}`;
  if (stat.isFile()) return { path, kind: 'file', size, mode, version };
  if (!stat.isSymbolicLink()) return undefined;
  try {
    return { path, kind: 'symlink', size, mode, version, target: readlinkSync(entry) };
  } catch (error) {
    // It has gone, or is no longer a link.
    return hasCode(error, 'EINVAL') ? undefined : unlessMissing(error);
  }
}
