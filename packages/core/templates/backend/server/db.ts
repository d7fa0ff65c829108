import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

if (!process.env.DATABASE_URL) throw new Error('Set DATABASE_URL to the address of a PostgreSQL database.');

// Counts and sums come as numbers, and a date as "2030-01-31", which no time zone can shift.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);
pg.types.setTypeParser(pg.types.builtins.DATE, String);

const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  max: 5,
  connectionTimeoutMillis: 30_000,
  // Several servers may share the database's connections, so none keeps one for long.
  maxLifetimeSeconds: 5,
});
// The pool replaces a connection that is lost. With no listener, that would end the process.
pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

/** Waits while the database has no connection to spare. */
async function connect(): Promise<pg.PoolClient> {
  for (const deadline = Date.now() + 30_000; ; await sleep(25 + Math.random() * 50)) {
    try {
      return await pool.connect();
    } catch (error) {
      if ((error as pg.DatabaseError).code !== '53300' || Date.now() > deadline) throw error;
    }
  }
}

/** The connection that the present work holds. Work that took a second one could wait for itself. */
const held = new AsyncLocalStorage<{ client?: pg.PoolClient }>();

/** Runs one statement and gives its rows. Each `${value}` is sent as a parameter, so it can never become SQL. */
// biome-ignore lint/suspicious/noExplicitAny: a row's shape is the caller's to state
export async function sql<Row = any>(parts: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
  const text = parts.reduce((before, part, index) => `${before}$${index}${part}`);
  const outer = held.getStore()?.client;
  const { rows } = await (outer ? outer.query(text, values) : onOneConnection((client) => client.query(text, values)));
  return rows;
}

/** Each `sql` inside `work` is kept if it resolves, and none if it throws. */
export function transaction<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const outer = held.getStore()?.client;
  if (outer) return work(outer);
  return onOneConnection(async (client) => {
    await client.query('begin');
    try {
      const result = await work(client);
      // PostgreSQL answers so, with no error, if a statement has failed.
      if ((await client.query('commit')).command === 'ROLLBACK')
        throw new Error('Nothing was saved, since a statement failed inside the transaction and its error was caught.');
      return result;
    } catch (error) {
      await client.query('rollback').catch(() => {});
      throw error;
    }
  });
}

export async function onOneConnection<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await connect();
  const holder: { client?: pg.PoolClient } = { client };
  try {
    return await held.run(holder, () => work(client));
  } finally {
    holder.client = undefined;
    client.release();
  }
}

/** For a library that takes a pool. Inside `onOneConnection`, it shares that connection with `sql`. */
export const sharedPool = {
  async connect() {
    const client = held.getStore()?.client;
    return client ? { query: client.query.bind(client), release() {} } : connect();
  },
} as pg.Pool;
