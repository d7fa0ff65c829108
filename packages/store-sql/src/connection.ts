import { BuildloopError } from '@buildloop/core';
import type { Backend, Database, Db } from './database.js';

/** Opens the database on first use, and again after a failure to. A driver's error becomes `store_unavailable`. */
export class Connection {
  private readonly backend: Backend;
  private readonly calls = new Set<Promise<unknown>>();
  private opening?: Promise<Db>;
  private closing?: Promise<void>;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  async read<T>(work: (database: Database) => Promise<T>): Promise<T> {
    if (this.closing) throw new BuildloopError('closed', 'The store is closed.');
    const call = this.open().then((db) => work({ ...this.backend.flavor, db }));
    this.calls.add(call);
    try {
      return await call;
    } catch (error) {
      if (error instanceof BuildloopError) throw error;
      const { message, retryable } = this.backend.explain(reasonOf(error), codeOf(error));
      // No `cause`: a driver's error can carry its client, and so the password.
      throw new BuildloopError('store_unavailable', message, { retryable });
    } finally {
      this.calls.delete(call);
    }
  }

  /** Runs `work` in one transaction. */
  write<T>(work: (database: Database) => Promise<T>): Promise<T> {
    return this.read((database) => database.db.transaction().execute((db) => work({ ...database, db })));
  }

  /** Lets the calls in progress end first. */
  close(): Promise<void> {
    this.closing ??= Promise.allSettled(this.calls).then(async () => (await this.opening)?.destroy());
    return this.closing;
  }

  private open(): Promise<Db> {
    this.opening ??= this.backend.open().catch((error) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }
}

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

function reasonOf(error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return error.errors.map(reasonOf).join(', ');
  return error instanceof Error ? error.message : String(error);
}
