import { unescape as decode } from 'node:querystring';
import { BuildloopError, type Store } from '@buildloop/core';
import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import type { Db, Flavor } from './database.js';
import { migrate } from './migrations.js';
import { notInstalled } from './not-installed.js';
import { adviceFor } from './postgres-advice.js';
import { sqlStore } from './sql-store.js';

/** It covers the wait for one of the pool's connections too. */
const CONNECT_TIMEOUT_MS = 15_000;
/**
 * The locks rely on each statement seeing what was committed before it, whatever the server's default.
 * The timeout frees those of a worker that froze or was cut off in mid-transaction.
 */
const BEGIN = "begin isolation level read committed; set local idle_in_transaction_session_timeout = '30s'";
/** "bldl" in ASCII, to keep clear of the host's own advisory locks. */
const LOCK_CLASS = 0x626c646c;
const LOCK_IDS = { schema: 1, blobs: 2 };
/** An `@` after the host means a password with a bare `/` or `#`, part of which would be taken for the address. */
const URL_SHAPE = /^postgres(ql)?:\/\/[^/?#]*(\/[^@?#]*(\?[^#]*)?|\?[^@#]*)?$/;

const flavor: Flavor = {
  now: sql`floor(extract(epoch from statement_timestamp()) * 1000)::float8`,
  keyType: sql`text collate "C"`,
  bytesType: sql`bytea`,
  findFormatTable: sql`select 1 from pg_tables
    where tablename = 'buildloop_format' and schemaname = any (current_schemas(false))`,
  lockRows: (query) => query.forNoKeyUpdate(),
  async lock(db, what, mode) {
    const take = mode === 'shared' ? sql`pg_advisory_xact_lock_shared` : sql`pg_advisory_xact_lock`;
    await sql`select ${take}(${LOCK_CLASS}, ${LOCK_IDS[what]})`.execute(db);
  },
};

/**
 * Creates a store that keeps projects in a PostgreSQL database. Any number of machines can share the database. The
 * store connects and creates its tables on first use.
 *
 * @param url A URL like `postgres://user:password@host/database`, with the password percent-encoded.
 * @throws `invalid_input` if the URL is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { postgresStore } from '@buildloop/store-sql';
 *
 * const store = postgresStore('postgres://user:secret@db.example.com/buildloop');
 * const builder = new Orchestrator({ models, sandbox, store });
 * ```
 */
export function postgresStore(url: string): Store {
  if (!URL_SHAPE.test(url)) {
    const message =
      'postgresStore needs a URL like postgres://user:password@host/database, with the password percent-encoded.';
    throw new BuildloopError('invalid_input', message);
  }
  return sqlStore({
    flavor,
    open: () => open(url),
    explain(reason, code) {
      const { message, retryable } = adviceFor(reason, code);
      return { message: `Cannot use the PostgreSQL database: ${withoutPassword(reason, url)}. ${message}`, retryable };
    },
  });
}

async function open(connectionString: string): Promise<Db> {
  const { Pool } = await import('pg').catch(notInstalled('pg'));
  const pool = new Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // With no listener, a lost connection would crash the host. The pool replaces it, and a query that it breaks rejects.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  const dialect = new PostgresDialect({ pool });
  const driver = dialect.createDriver();
  driver.beginTransaction = async (connection) => void (await connection.executeQuery(CompiledQuery.raw(BEGIN)));
  const db: Db = new Kysely({ dialect: Object.assign(dialect, { createDriver: () => driver }) });
  try {
    await migrate({ ...flavor, db });
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

function withoutPassword(text: string, url: string): string {
  const passwords = [/\/\/[^:/]*:([^/]+)@/, /[?&]password=([^&]+)/].flatMap((pattern) => url.match(pattern)?.[1] ?? []);
  const forms = passwords.flatMap((password) => [password, decode(password)]);
  return forms.reduce((masked, form) => masked.replaceAll(form, '***'), text);
}
