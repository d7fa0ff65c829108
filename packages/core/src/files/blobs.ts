import { createHash } from 'node:crypto';
import type { Tree } from '../log/checkpoints.js';
import type { ProjectLog } from '../log/project-log.js';
import type { FileRead, ProjectLink, Template } from '../ports/sandbox.js';
import { BuildloopError, type ErrorCode, hasCode } from '../protocol/errors.js';
import type { FileVersion } from '../protocol/events.js';

/** Far above real apps, which are a few megabytes. They bound what one project can make a host store and hold. */
export const LIMITS = { fileBytes: 50_000_000, projectBytes: 500_000_000, files: 50_000 } as const;
/** Content moves in batches of about this size, which bounds both round trips and memory. */
const BATCH = { bytes: 16_000_000, files: 500 };

export interface StoredFile {
  path: string;
  file: FileVersion;
  /** For a symlink, its target. */
  bytes: Uint8Array;
}

export function versionOf(bytes: Uint8Array, mode = 0o644): FileVersion {
  return { hash: createHash('sha256').update(bytes).digest('hex'), size: bytes.length, mode };
}

export function storedLink({ path, target }: ProjectLink): StoredFile {
  const bytes = Buffer.from(target);
  return { path, bytes, file: { ...versionOf(bytes, 0o777), link: true } };
}

export function storedFiles({ files, links = [] }: Template): StoredFile[] {
  return [
    ...files.map(({ path, bytes, mode }) => ({ path, bytes, file: versionOf(bytes, mode) })),
    ...links.map(storedLink),
  ];
}

/** Why a file cannot be stored in a project that, with it, would have these totals. */
export function limitPassed(size: number, totals: { bytes: number; files: number }): string | undefined {
  if (size > LIMITS.fileBytes) return `It is ${size} bytes, and the limit for a file is ${LIMITS.fileBytes}.`;
  if (totals.bytes > LIMITS.projectBytes)
    return `It would take the project past its limit of ${LIMITS.projectBytes} bytes.`;
  return totals.files > LIMITS.files ? `It would take the project past its limit of ${LIMITS.files} files.` : undefined;
}

export function* inBatches<Item>(items: Item[], sizeOf: (item: Item) => number): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    bytes += sizeOf(item);
    if (batch.push(item) < BATCH.files && bytes < BATCH.bytes) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Reads a batch. A file that would fail all of it with one of `codes`, such as a link out of the project, is `special`. */
export async function readDespite(
  codes: ErrorCode[],
  paths: string[],
  read: (paths: string[]) => Promise<FileRead[]>,
): Promise<FileRead[]> {
  try {
    return paths.length > 0 ? await read(paths) : [];
  } catch (error) {
    if (!hasCode(error, ...codes)) throw error;
    if (paths.length === 1) return [{ kind: 'special' }];
    return (await Promise.all(paths.map((path) => readDespite(codes, [path], read)))).flat();
  }
}

/** The content of one project's files, in the store. */
export class Blobs {
  private readonly log: ProjectLog;

  constructor(log: ProjectLog) {
    this.log = log;
  }

  /** With `releaseId`, they go when that release does. */
  async save(files: Omit<StoredFile, 'path'>[], options?: { releaseId: string }): Promise<void> {
    for (const batch of inBatches(files, ({ file }) => file.size)) {
      const blobs = batch.map(({ file, bytes }) => ({ hash: file.hash, bytes }));
      await this.log.retrying(() => this.log.store.putBlobs(this.log.projectId, blobs, options));
    }
  }

  async *load(files: Iterable<[path: string, file: FileVersion]>): AsyncGenerator<StoredFile[]> {
    for (const batch of inBatches([...files], ([, file]) => file.size)) {
      const hashes = batch.map(([, file]) => file.hash);
      const contents = await this.log.retrying(() => this.log.store.getBlobs(this.log.projectId, hashes));
      yield batch.map(([path, file], index) => {
        const bytes = contents[index];
        if (!bytes) throw new BuildloopError('not_found', `The store has lost the content of ${path}.`);
        return { path, file, bytes };
      });
    }
  }

  /** For content that is known only by its hash. */
  get(hash: string): Promise<Uint8Array> {
    return this.read(hash, { hash, size: 0, mode: 0 });
  }

  /** Gives nothing if the tree has no such file. */
  async find(tree: Tree, path: string): Promise<Uint8Array | undefined> {
    const file = tree.get(path);
    return file && !file.link ? this.read(path, file) : undefined;
  }

  async read(path: string, file: FileVersion): Promise<Uint8Array> {
    const { value } = await this.load([[path, file]]).next();
    return value[0].bytes;
  }
}
