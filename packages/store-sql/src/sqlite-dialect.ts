import { setTimeout as sleep } from 'node:timers/promises';
import {
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  SqliteDialect,
  type SqliteStatement,
} from 'kysely';
import type Libsql from 'libsql';
import { SqliteQueue } from './sqlite-queue.js';

/** How long to wait for another connection's lock. Far longer than any transaction of ours. */
export const BUSY_TIMEOUT_MS = 30_000;
const MAX_POLL_MS = 5;
/** Statements differ with the lengths of their lists, so there is no end to them. The usual ones are far fewer than this. */
const MAX_PREPARED = 200;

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
  const prepared = new Map<string, SqliteStatement>();
  const database: SqliteDatabase = {
    prepare(text) {
      if (prepared.size >= MAX_PREPARED) prepared.clear();
      const statement = prepared.get(text) ?? file.prepare(text);
      // A statement holds on to its last values, which for an insert may be large files.
      if (/^(select|update) /.test(text)) prepared.set(text, statement);
      return statement;
    },
    close() {
      prepared.clear();
      close();
    },
  };
  const dialect = new SqliteDialect({ database });
  const driver = dialect.createDriver();
  const queue = new SqliteQueue(file);
  const connect = driver.acquireConnection.bind(driver);
  let connection: Promise<DatabaseConnection> | undefined;
  driver.acquireConnection = () => queue.take().then(() => (connection ??= connect()));
  driver.releaseConnection = () => queue.release();
  driver.beginTransaction = async () => {
    if (!file.inTransaction) await whenUnlocked(file, 'begin immediate');
    file.exec('savepoint call');
  };
  driver.commitTransaction = async () => void file.exec('release call');
  driver.rollbackTransaction = async () => void (file.inTransaction && file.exec('rollback to call; release call'));
  return Object.assign(dialect, { createDriver: () => driver });
}
