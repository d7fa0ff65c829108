import { setTimeout as sleep } from 'node:timers/promises';
import { type Dialect, type SqliteDatabase, SqliteDialect } from 'kysely';
import type Libsql from 'libsql';

/** How long to wait for another connection's lock. Far longer than any transaction of ours. */
export const BUSY_TIMEOUT_MS = 30_000;
const MAX_POLL_MS = 5;

/**
 * Runs a statement that needs the write lock. SQLite's own wait would stop the event loop, and with it any holder of
 * the lock in this process. It is not prepared, because libsql leaves a prepared statement that was refused in
 * progress, which fails every later commit.
 */
export async function whenUnlocked(file: Libsql.Database, statement: string): Promise<void> {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  while (true) {
    try {
      file.exec(`pragma busy_timeout = 0; ${statement}`);
      return;
    } catch (error) {
      if (!(error as { code?: string }).code?.startsWith('SQLITE_BUSY') || performance.now() > deadline) throw error;
    } finally {
      file.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
    await sleep(Math.random() * MAX_POLL_MS);
  }
}

/** Kysely's dialect, but a transaction takes the write lock as it begins, which stands in for every other lock. */
export function sqliteDialect(file: Libsql.Database, close: () => void): Dialect {
  const database: SqliteDatabase = { prepare: (text) => file.prepare(text), close };
  const dialect = new SqliteDialect({ database });
  const driver = dialect.createDriver();
  driver.beginTransaction = () => whenUnlocked(file, 'begin immediate');
  driver.commitTransaction = async () => void file.exec('commit');
  // SQLite rolls back by itself after some errors, such as a full disk.
  driver.rollbackTransaction = async () => void (file.inTransaction && file.exec('rollback'));
  return Object.assign(dialect, { createDriver: () => driver });
}
