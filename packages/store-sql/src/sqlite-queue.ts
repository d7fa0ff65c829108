import { setImmediate as nextTurn } from 'node:timers/promises';
import type Libsql from 'libsql';

/**
 * SQLite's calls are synchronous, so a queue of them would hold the event loop until the last had run. The callers' own
 * work follows each batch, and takes several times as long.
 */
const MAX_BATCH_MS = 4;

/**
 * Gives the file to one call at a time, in order. Calls that follow each other closely form a batch, whose writes share
 * one transaction and so one flush to disk. No call ends before its batch has committed, so none sees what may yet be lost.
 */
export class SqliteQueue {
  private readonly file: Libsql.Database;
  private readonly waiting: (() => void)[] = [];
  private isTaken = false;
  private batchBegan = 0;
  /** The calls that wait for the open transaction. */
  private readonly uncommitted: { resolve(): void; reject(error: unknown): void }[] = [];

  constructor(file: Libsql.Database) {
    this.file = file;
  }

  async take(): Promise<void> {
    if (this.isTaken) await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.isTaken = true;
    if (performance.now() - this.batchBegan < MAX_BATCH_MS) return;
    this.commit();
    await nextTurn();
    this.batchBegan = performance.now();
  }

  /** Lets the next call in. It throws if the batch could not commit. */
  release(): Promise<void> {
    const { file, uncommitted } = this;
    // SQLite rolls back by itself after some errors, such as a full disk.
    if (!file.inTransaction)
      for (const { reject } of uncommitted.splice(0)) reject(new Error('a write in the same transaction failed'));
    const committed = new Promise<void>((resolve, reject) =>
      file.inTransaction ? uncommitted.push({ resolve, reject }) : resolve(),
    );
    const next = this.waiting.shift();
    if (next) next();
    else {
      this.commit();
      this.isTaken = false;
    }
    return committed;
  }

  private commit(): void {
    const calls = this.uncommitted.splice(0);
    try {
      if (this.file.inTransaction) this.file.exec('commit');
      for (const { resolve } of calls) resolve();
    } catch (error) {
      for (const { reject } of calls) reject(error);
      if (this.file.inTransaction) this.file.exec('rollback');
    }
  }
}
