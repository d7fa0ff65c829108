import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BuildloopError, type Store } from '@buildloop/core';
import { Kysely, sql } from 'kysely';
import type Libsql from 'libsql';
import type { Db, Flavor } from './database.js';
import { checkFormat, migrate } from './migrations.js';
import { notInstalled } from './not-installed.js';
import { sqlStore } from './sql-store.js';
import { BUSY_TIMEOUT_MS, sqliteDialect, whenUnlocked } from './sqlite-dialect.js';

const flavor: Flavor = {
  now: sql`round(unixepoch('subsec') * 1000)`,
  keyType: sql`text`,
  bytesType: sql`blob`,
  findFormatTable: sql`select 1 from sqlite_master where name = 'buildloop_format'`,
  // A transaction has the whole database to itself.
  lockRows: (query) => query,
  lock: async () => {},
};

/**
 * Creates a store that keeps projects in one SQLite file. Several processes on the same machine can share the file.
 *
 * @param path The path of the database file. The file and its folder are created on first use.
 * @throws `invalid_input` if the path is empty or `:memory:`.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { sqliteStore } from '@buildloop/store-sql';
 *
 * const builder = new Orchestrator({ models, sandbox, store: sqliteStore('data/buildloop.db') });
 * ```
 */
export function sqliteStore(path: string): Store {
  if (typeof path !== 'string' || ['', ':memory:'].includes(path)) {
    throw new BuildloopError(
      'invalid_input',
      'sqliteStore needs the path of a file. To keep projects in memory, use memoryStore().',
    );
  }
  const absolute = resolve(path);
  return sqlStore({
    flavor,
    open: () => open(absolute),
    explain: (reason) => ({
      message: `Cannot use the SQLite database ${absolute}: ${reason}. Check the path, its permissions and the free space.`,
      retryable: true,
    }),
  });
}

async function open(path: string): Promise<Db> {
  const { default: File } = await import('libsql').catch(notInstalled('libsql'));
  if (existsSync(path)) await refuseNewer(new File(`${pathToFileURL(path)}?mode=ro`, { timeout: BUSY_TIMEOUT_MS }));
  else createPrivately(path);

  const file = new File(path, { timeout: BUSY_TIMEOUT_MS });
  const db: Db = new Kysely({ dialect: sqliteDialect(file, () => checkpointAndClose(file)) });
  try {
    await whenUnlocked(file, 'pragma journal_mode = wal');
    file.exec('pragma foreign_keys = on; pragma synchronous = full; pragma secure_delete = on');
    await migrate({ ...flavor, db });
    return db;
  } catch (error) {
    file.close();
    throw error;
  }
}

/** Looks through a read-only connection, since merely closing another kind can write to the file. */
async function refuseNewer(file: Libsql.Database): Promise<void> {
  try {
    await checkFormat({ ...flavor, db: new Kysely({ dialect: sqliteDialect(file, () => {}) }) });
  } catch (error) {
    // After a crash the file may need a repair first, and `migrate` checks again.
    if (!(error as { code?: string }).code?.startsWith('SQLITE_READONLY')) throw error;
  } finally {
    file.close();
  }
}

/** It will hold the projects' `.env` files. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** libsql really closes only once its statements are collected, which would leave recent writes in the `-wal` file. */
function checkpointAndClose(file: Libsql.Database): void {
  try {
    file.exec('pragma busy_timeout = 0; pragma wal_checkpoint(truncate)');
  } catch {
    // They are safe there too.
  }
  file.close();
}
