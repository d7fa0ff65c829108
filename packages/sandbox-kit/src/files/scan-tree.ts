import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { BuildloopError, type FileInfo, type ScanOptions } from '@buildloop/core';
import { descend, type PinnedFolder } from './pinned-folder.js';
import { hasCode, unlessMissing } from './system-errors.js';
import { TimeSlices } from './time-slices.js';

/** Reading a folder cannot be sliced, so one past this size, of a few thousand names, is read on a thread. */
const LARGE_FOLDER_BYTES = 64 * 1024;
/** The coarsest clock of a file system. A folder that changed more recently could change again and keep its time. */
const SETTLED_MS = 2_000;
/** A folder of up to this many files is confirmed in one slice. */
const SMALL_FOLDER_FILES = 256;

interface Sighting {
  info: FileInfo;
  /** Not through a pinned folder. */
  plainPath: string;
  ino: number;
  ctimeMs: number;
}

interface Listing {
  /** By name. */
  files: Map<string, Sighting>;
  /** Set if the folder holds only those files for as long as its own inode and time stay these. */
  whole?: { ino: number; ctimeMs: number };
}

/** What a scan saw in each folder, by path. */
export type Listings = Map<string, Listing>;

/** One scan. Its calls are synchronous, in short slices: a trip to a file thread costs several times an `lstat`. */
export class TreeScan {
  readonly found: FileInfo[] = [];
  readonly listings: Listings = new Map();
  private readonly options: ScanOptions;
  private readonly app: string;
  private readonly earlier: Listings;
  private readonly slices = new TimeSlices();

  constructor(options: ScanOptions, app: string, earlier: Listings) {
    this.options = options;
    this.app = app;
    this.earlier = earlier;
  }

  /** Adds `name` in `folder`, and all below it, as `path`. It is entered even if it is one to skip. */
  async add(folder: PinnedFolder, name: string, path: string): Promise<void> {
    const seen = this.look(folder, name, path);
    if (seen && 'info' in seen) this.keep(seen);
    else if (seen) await this.enter(folder, name, path, seen);
    await this.slices.pause();
  }

  private async enter(parent: PinnedFolder, name: string, path: string, { ino, ctimeMs, size }: Stats): Promise<void> {
    const earlier = this.earlier.get(path);
    const isAsListed = earlier?.whole?.ino === ino && earlier.whole.ctimeMs === ctimeMs;
    if (isAsListed && [...earlier.files.values()].every(isUnchanged)) {
      for (const sighting of earlier.files.values()) this.keep(sighting);
      this.listings.set(path, earlier);
      return;
    }

    const prefix = path === '.' ? '' : `${path}/`;
    const isSettled = Date.now() - ctimeMs > SETTLED_MS;
    const list = async (folder: PinnedFolder): Promise<void> => {
      const names = size > LARGE_FOLDER_BYTES ? await readdir(folder.path) : readdirSync(folder.path);
      const files = new Map<string, Sighting>();
      for (const child of names) {
        const known = earlier?.files.get(child);
        const seen = known && isUnchanged(known) ? known : this.look(folder, child, prefix + child);
        if (seen && 'info' in seen) files.set(child, this.keep(seen));
        else if (seen && !this.options.skip.includes(child)) await this.enter(folder, child, prefix + child, seen);
        const pause = this.slices.pause();
        if (pause) await pause;
      }
      const isWhole = isSettled && files.size === names.length && files.size <= SMALL_FOLDER_FILES;
      this.listings.set(path, { files, ...(isWhole && { whole: { ino, ctimeMs } }) });
    };
    // One locked folder must not make the whole project unlistable.
    await descend(parent, [name], list).catch((error) => hasCode(error, 'EACCES') || unlessMissing(error));
  }

  /** Gives a file or a link, or of a folder its own figures. */
  private look(folder: PinnedFolder, name: string, path: string): Sighting | Stats | undefined {
    const entry = `${folder.path}/${name}`;
    const stat = lstatSync(entry, { throwIfNoEntry: false });
    if (stat?.isDirectory()) return stat;
    const info = stat ? describe(entry, path, stat) : undecodable(name, path);
    const { ino, ctimeMs } = stat ?? { ino: -1, ctimeMs: -1 };
    return info && { info: Object.freeze(info), plainPath: `${this.app}/${path}`, ino, ctimeMs };
  }

  private keep(sighting: Sighting): Sighting {
    const { maxFiles } = this.options;
    if (this.found.push(sighting.info) > maxFiles)
      throw new BuildloopError('too_large', `There are more than ${maxFiles} files.`);
    return sighting;
  }
}

/**
 * A plain path is twice as fast as a pinned one, but a swapped folder could lead it outside. So it only confirms what
 * an earlier scan saw in a pinned folder, and nothing that it finds is reported.
 */
function isUnchanged(seen: Sighting): boolean {
  try {
    const { ino, ctimeMs, size, mode } = lstatSync(seen.plainPath);
    return ino === seen.ino && ctimeMs === seen.ctimeMs && size === seen.info.size && (mode & 0o777) === seen.info.mode;
  } catch {
    return false;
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
