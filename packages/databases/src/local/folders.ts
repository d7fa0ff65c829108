import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unavailable } from '../errors.js';
import { NAME } from '../options.js';
import { Pglite } from './pglite.js';

/** A dead process's lock is free after `stale`, so the wait is longer than that. */
const LOCKING = { stale: 8_000, retries: { retries: 60, factor: 1, minTimeout: 200 }, realpath: false };
/** PGlite opens only the data of its own major version of PostgreSQL. */
const EMPTY = 'empty-18.template';

const FLUSHES_AT_ONCE = 8;

/** Each database is a folder under one root. A folder is there whole or not at all, wherever a crash comes. */
export class Folders {
  private readonly root: string;
  private making?: Promise<void>;

  constructor(root: string) {
    this.root = root;
  }

  pathOf(name: string): string {
    return join(this.root, name);
  }

  has(name: string): boolean {
    return [name, `${name}.next`].some((each) => existsSync(this.pathOf(each)));
  }

  async list(): Promise<string[]> {
    const names = existsSync(this.root) ? await readdir(this.root) : [];
    return [...new Set(names.map((name) => name.replace(/\.next$/, '')))].filter((name) => NAME.test(name));
  }

  /** Keeps other processes from a database, since two PGlites in one folder would ruin it. Gives what lets go. */
  async lock(name: string, onLost: () => void): Promise<() => Promise<void>> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    // It listens for signals from the moment that it is imported.
    const { lock } = await import('proper-lockfile');
    const release = await lock(this.pathOf(name), { ...LOCKING, onCompromised: onLost }).catch((error) => {
      if (error.code !== 'ELOCKED') throw error;
      const cause = new Error(`another process is using ${this.pathOf(name)}`);
      throw unavailable(cause, 'Stop it, or use postgresDatabases(), which processes can share.');
    });
    await this.finishReplacing(name);
    return () => release().catch(() => {});
  }

  /** Making an empty database takes several seconds, so one is kept to copy. */
  async create(name: string): Promise<void> {
    this.making ??= this.makeEmpty().finally(() => {
      this.making = undefined;
    });
    await this.making;
    await this.copy(EMPTY, name);
  }

  async copy(from: string, to: string): Promise<void> {
    const partial = this.pathOf(`${to}.partial`);
    await rm(partial, { recursive: true, force: true });
    await cp(this.pathOf(from), partial, { recursive: true });
    await flush(partial);
    await rename(partial, this.pathOf(`${to}.next`));
    await this.finishReplacing(to);
  }

  async remove(name: string): Promise<void> {
    const partial = this.pathOf(`${name}.partial`);
    await rm(partial, { recursive: true, force: true });
    if (existsSync(this.pathOf(name))) await rename(this.pathOf(name), partial);
    await rm(partial, { recursive: true, force: true });
  }

  private async finishReplacing(name: string): Promise<void> {
    if (!existsSync(this.pathOf(`${name}.next`))) return;
    await this.remove(name);
    await rename(this.pathOf(`${name}.next`), this.pathOf(name));
  }

  private async makeEmpty(): Promise<void> {
    if (this.has(EMPTY)) return;
    const partial = this.pathOf(`${randomUUID()}.partial`);
    try {
      await (await Pglite.start(partial, 'create')).stop();
      await flush(partial);
      // If it is there by now, another process was quicker.
      await rename(partial, this.pathOf(EMPTY)).catch((error) => this.has(EMPTY) || Promise.reject(error));
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  }
}

/** So that a power cut cannot leave a folder under its final name without its content. */
async function flush(folder: string): Promise<void> {
  const paths = (await readdir(folder, { recursive: true })).map((name) => join(folder, name)).values();
  const lane = async (): Promise<void> => {
    for (const path of paths) {
      const file = await open(path);
      await file.sync().finally(() => file.close());
    }
  };
  await Promise.all(Array.from({ length: FLUSHES_AT_ONCE }, lane));
}
