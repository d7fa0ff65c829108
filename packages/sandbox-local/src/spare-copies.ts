import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { copyTree } from './copy-tree.js';

/** By then the new project's dev server is up, and the machine is waiting for the model. */
const REFILL_DELAY_MS = 2_000;

/** Keeps one copy of each template ready, because a copy takes as long as Vite's start. Processes can share the folder. */
export class SpareCopies {
  private readonly folder: string;
  private readonly closed: AbortSignal;
  private readonly refills = new Map<string, Promise<unknown>>();

  constructor(folder: string, closed: AbortSignal) {
    this.folder = folder;
    this.closed = closed;
  }

  /** Fills the empty folder `to` with a copy of `source` that is its own. A rename gives the spare to one taker only. */
  async copy(source: string, to: string): Promise<void> {
    const spare = join(this.folder, basename(source));
    await rename(spare, to).catch(() => copyTree(source, to));
    if (this.refills.has(spare)) return;
    // If it fails, the next project makes its own copy, and reports what is wrong.
    const refill = this.refill(source, spare).catch(() => {});
    this.refills.set(
      spare,
      refill.finally(() => this.refills.delete(spare)),
    );
  }

  /** Once `closed` has aborted, waits for a copy that had begun. */
  async settled(): Promise<void> {
    await Promise.all(this.refills.values());
  }

  private async refill(source: string, spare: string): Promise<void> {
    await sleep(REFILL_DELAY_MS, undefined, { signal: this.closed });
    if (existsSync(spare)) return;
    const partial = join(this.folder, `.copying-${randomUUID()}`);
    try {
      await mkdir(partial, { recursive: true });
      await copyTree(source, partial);
      await rename(partial, spare);
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  }
}
