import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Blobs,
  inBatches,
  LIMITS,
  limitPassed,
  readDespite,
  type StoredFile,
  storedLink,
  versionOf,
} from '../files/blobs.js';
import { foldersAbove } from '../files/paths.js';
import { type Checkpoints, changesBetween, hasEverHeld, isSameFile, type Tree } from '../log/checkpoints.js';
import { isEnvFile, isLastingData, isNeverStored, MEMORY_FILE } from '../ports/project-paths.js';
import type { FileInfo, FileRead, Sandbox } from '../ports/sandbox.js';
import { hasCode } from '../protocol/errors.js';
import type { FileVersion, SkippedFile } from '../protocol/events.js';
import { byPath } from '../text/by-path.js';
import { type FileScan, ProjectFiles } from './project-files.js';

const STILLNESS = { stepMs: 100, mostMs: 30_000 };
const MAX_FILES_COUNTED = 200_000;

/** A file call, a command that ran since the last look, or else the running app or somebody's hand. */
type Author = 'tool' | 'command' | 'other';

export interface Look {
  /** The paths that differ from the last look, each with what it was then. */
  changed: Map<string, { before: FileVersion | undefined; by: Author }>;
  skipped: SkippedFile[];
}

/** Knows what a sandbox holds. It reads only the files that have changed, and scans only after a command or a delete. */
export class SandboxTree {
  /** As of the last look or write. All of its content is in the store. */
  readonly held: Tree = new Map();
  /** Since the last look. */
  commandRan = false;
  private readonly sandbox: Sandbox;
  private readonly files: ProjectFiles;
  private readonly blobs: () => Blobs;
  /** They belong to the project even if its `.gitignore` names them, as tracked files do in Git. */
  private readonly templatePaths: Set<string>;
  /** The sandbox's version of each file when it was last read or skipped. */
  private readonly versions = new Map<string, string>();
  private readonly written = new Set<string>();
  private readonly deleted = new Set<string>();
  private anythingTouched = true;
  private bytes = 0;

  constructor(sandbox: Sandbox, blobs: () => Blobs, templatePaths: string[]) {
    this.templatePaths = new Set(templatePaths);
    this.sandbox = sandbox;
    this.files = new ProjectFiles(sandbox);
    this.blobs = blobs;
  }

  noteWritten(paths: string[]): void {
    for (const path of paths) if (!isNeverStored(path)) this.written.add(path);
    this.anythingTouched ||= paths.some((path) => posix.basename(path) === '.gitignore');
  }

  noteDeleted(paths: string[]): void {
    for (const path of paths) this.deleted.add(path);
    this.anythingTouched = true;
  }

  /** Any file may have been written or deleted. */
  noteCommand(): void {
    this.commandRan = true;
    this.anythingTouched = true;
  }

  /** The app, or somebody's hand, may have changed any file. */
  suspectAll(): void {
    this.anythingTouched = true;
  }

  /** Suspects all if one of these is not as it was. That takes one round trip, where a scan may take several. */
  async suspectIfChanged(paths: string[]): Promise<boolean> {
    const reads = await this.files.readMany(paths, { maxBytes: LIMITS.fileBytes });
    const hashOf = (read?: FileRead): string | undefined =>
      read?.kind === 'file' ? versionOf(read.bytes).hash : read?.kind === 'missing' ? undefined : read?.kind;
    const isChanged = paths.some((path, index) => hashOf(reads[index]) !== this.held.get(posix.normalize(path))?.hash);
    this.anythingTouched ||= isChanged;
    return isChanged;
  }

  /** Finds what has changed, stores its content, and adds it to `look`. What is stored, or a tool wrote, is never ignored. */
  async look(stored: Checkpoints, look: Look): Promise<void> {
    const { anythingTouched: everywhere, commandRan } = this;
    const [written, deleted] = [new Set(this.written), new Set(this.deleted)];
    if (!everywhere && written.size === 0) return;
    this.written.clear();
    this.deleted.clear();
    this.anythingTouched = false;
    this.commandRan = false;
    try {
      const wasDeleted = (path: string): boolean => [path, ...foldersAbove(path)].some((name) => deleted.has(name));
      const covered = new Set(await this.realPaths([...written]));
      let found = await this.scan(everywhere, [...covered], look);
      if (!found.missing.every(wasDeleted)) {
        await untilStill(this.sandbox);
        found = await this.scan(everywhere, [...covered], look);
      }
      const { all, isIgnored, missing } = found;
      const note = (path: string, file?: FileVersion): void => {
        const by = (file ? covered.has(path) : wasDeleted(path)) ? 'tool' : commandRan ? 'command' : 'other';
        // New ignored data is the app's even while a command runs, so that no revert deletes it and no copy has it.
        const isApps =
          file && !this.held.has(path) && isIgnored(path) && isLastingData(path) && !goneHashes.has(file.hash);
        this.note(path, file, by === 'command' && isApps ? 'other' : by, look);
      };
      const gone = missing.flatMap((path) => this.held.get(path) ?? []).filter(({ size }) => size > 0);
      const [goneSizes, goneHashes] = [new Set(gone.map(({ size }) => size)), new Set(gone.map(({ hash }) => hash))];
      for (const path of missing) note(path);

      const isKept = (path: string): boolean =>
        [this.held, stored.tree, this.templatePaths, covered].some((paths) => paths.has(path)) ||
        path === MEMORY_FILE ||
        !isIgnored(path) ||
        isLastingData(path) ||
        (isEnvFile(path) && (!path.includes('/') || !isIgnored(`${posix.dirname(path)}/`)));
      // A stored file that has moved to an ignored name is known by its content.
      const mayHaveMoved = ({ path, size }: FileInfo): boolean => goneSizes.has(size) && !isNeverStored(path);
      const isWanted = ({ path, file }: StoredFile): boolean => isKept(path) || goneHashes.has(file.hash);
      const stale = all
        .filter(({ path, version }) => this.versions.get(path) !== version || covered.has(path))
        .filter((info) => isKept(info.path) || mayHaveMoved(info))
        .sort(byPath);
      for (const batch of inBatches(stale, ({ size }) => size)) {
        const read = (await this.read(batch, stored, look)).filter(isWanted);
        await this.blobs().save(read.filter(({ path, file }) => !hasEverHeld(stored, path, file)));
        for (const { path, file } of read) note(path, file);
        for (const { path, version } of batch) if (isKept(path)) this.versions.set(path, version);
      }
    } catch (error) {
      this.noteWritten([...written]);
      this.noteDeleted([...deleted]);
      this.commandRan ||= commandRan;
      throw error;
    }
  }

  /** Writes and deletes files until the sandbox holds this tree. */
  async become(tree: Tree): Promise<void> {
    const changes = changesBetween(this.held, tree);
    // A write would follow a link that is there, and would fail on a folder.
    const inTheWay = changes.filter(({ path, file }) => !file || (this.held.get(path)?.link ?? !this.held.has(path)));
    if (inTheWay.length > 0) await this.sandbox.deleteFiles(inTheWay.map(({ path }) => path));
    for (const { path } of inTheWay) this.hold(path, undefined);

    const wanted = changes.flatMap(({ path, file }): [string, FileVersion][] => (file ? [[path, file]] : []));
    for await (const batch of this.blobs().load(wanted)) {
      const links = batch.filter(({ file }) => file.link);
      await this.sandbox.writeFiles(
        batch.filter(({ file }) => !file.link).map(({ path, bytes, file }) => ({ path, bytes, mode: file.mode })),
      );
      if (links.length > 0)
        await this.sandbox.writeLinks(
          links.map(({ path, bytes }) => ({ path, target: Buffer.from(bytes).toString() })),
        );
      for (const { path, file } of batch) this.hold(path, file);
    }
  }

  /** `missing` are the files that it held, and that the scan would have listed. */
  private async scan(everywhere: boolean, covered: string[], look: Look): Promise<FileScan & { missing: string[] }> {
    const without = (paths: Iterable<string>, { all }: FileScan): string[] => {
      const present = new Set(all.map(({ path }) => path));
      return [...paths].filter((path) => !present.has(path));
    };
    try {
      if (everywhere) {
        const scan = await this.files.scan(['.']);
        const isWhole = scan.all.filter(({ path }) => this.held.has(path)).length === this.held.size;
        return { ...scan, missing: isWhole ? [] : without(this.held.keys(), scan) };
      }
    } catch (error) {
      if (!hasCode(error, 'too_large')) throw error;
      const reason = `${error.message} Until the folder that holds them is deleted, only what file tools write is saved.`;
      look.skipped.push({ path: '.', reason });
    }
    const scan = covered.length > 0 ? await this.files.scan(covered) : { all: [], isIgnored: () => false };
    return { ...scan, missing: without(covered, scan) };
  }

  /** A link that now leads out of the project must not keep the other files from being saved. */
  private async realPaths(paths: string[]): Promise<string[]> {
    try {
      return paths.length > 0 ? (await this.sandbox.realPaths(paths)).filter((path) => !isNeverStored(path)) : [];
    } catch (error) {
      if (!hasCode(error, 'outside_project', 'file_error')) throw error;
      return paths.length > 1 ? (await Promise.all(paths.map((path) => this.realPaths([path])))).flat() : [];
    }
  }

  /** Those that cannot be stored are added to `look.skipped`. */
  private async read(batch: FileInfo[], stored: Checkpoints, look: Look): Promise<StoredFile[]> {
    const regular = batch
      .filter(({ kind, size }) => kind === 'file' && size <= LIMITS.fileBytes)
      .map(({ path }) => path);
    // One file that cannot be read must not keep the others from being saved.
    const batchReads = await readDespite(['file_error', 'outside_project'], regular, (paths) =>
      this.sandbox.readFiles(paths, { maxBytes: LIMITS.fileBytes }),
    );
    const reads = new Map(batchReads.map((read, index) => [regular[index], read]));
    const totals = { bytes: this.bytes, files: this.held.size };
    const found: StoredFile[] = [];

    for (const { path, size, mode, target } of batch) {
      const read = reads.get(path);
      const bytes = target !== undefined ? Buffer.from(target) : read?.kind === 'file' ? read.bytes : undefined;
      const before = this.held.get(path);
      const withIt = { bytes: totals.bytes + size - (before?.size ?? 0), files: totals.files + (before ? 0 : 1) };
      const reason = limitPassed(size, withIt);
      if (bytes && !reason) {
        found.push(target === undefined ? { path, bytes, file: versionOf(bytes, mode) } : storedLink({ path, target }));
        Object.assign(totals, withIt);
      } else {
        look.skipped.push({ path, reason: reason ?? unreadable(path) });
        // It counts as unchanged, so that its last stored version is not written over it.
        this.hold(path, before ?? stored.tree.get(path));
      }
    }
    return found;
  }

  private note(path: string, file: FileVersion | undefined, by: Author, { changed }: Look): void {
    const before = this.held.get(path);
    if (isSameFile(before, file)) return;
    const earlier = changed.get(path) ?? { before, by };
    changed.set(path, by === 'other' ? earlier : { ...earlier, by });
    this.hold(path, file);
  }

  private hold(path: string, file: FileVersion | undefined): void {
    this.bytes += (file?.size ?? 0) - (this.held.get(path)?.size ?? 0);
    this.versions.delete(path);
    if (file) this.held.set(path, file);
    else this.held.delete(path);
  }
}

function unreadable(path: string): string {
  return path.includes('\uFFFD') ? 'Its name is not UTF-8. Rename it.' : 'It could not be read.';
}

/**
 * Waits until files have stopped vanishing, dependencies included. A sandbox that is being deleted loses its files one
 * by one, and is known to be lost only at the end: until then, that would pass for the work of a command.
 */
async function untilStill(sandbox: Sandbox): Promise<void> {
  const count = (): Promise<number> =>
    sandbox.scan({ under: ['.'], skip: [], maxFiles: MAX_FILES_COUNTED }).then(
      ({ length }) => length,
      (error: unknown) => (hasCode(error, 'too_large') ? MAX_FILES_COUNTED : Promise.reject(error)),
    );
  const deadline = Date.now() + STILLNESS.mostMs;
  for (let before = await count(); Date.now() < deadline; ) {
    await sleep(STILLNESS.stepMs);
    const now = await count();
    if (now >= before) return;
    before = now;
  }
}
