import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import type { DatabaseProvider } from '../ports/database.js';
import type { ConformanceCase } from './store-conformance.js';

/** Options for `databaseConformance()`. */
export interface DatabaseConformanceOptions {
  /**
   * Creates the provider to test. Every provider that this function returns must see the same databases, and must
   * cancel a statement after at most 5 seconds.
   */
  open(): DatabaseProvider;
  /**
   * Runs SQL as an app would, using a database driver and only the URL. The function must reject if it cannot connect.
   */
  runAt(url: string, sql: string): Promise<unknown>;
}

interface Bench extends DatabaseConformanceOptions {
  databases: DatabaseProvider;
  /** Two names that are not in use. */
  a: string;
  b: string;
}

const NOTES = 'create table notes (id serial primary key, text text)';

/** Runs statements on a connection of their own, and gives the last one's first column. */
async function run(databases: DatabaseProvider, name: string, ...statements: string[]): Promise<unknown[]> {
  const session = await databases.connect(name);
  try {
    let rows: Record<string, unknown>[] = [];
    for (const statement of statements) ({ rows } = await session.query(statement));
    return rows.map((row) => Object.values(row)[0]);
  } finally {
    await session.close();
  }
}

const note = (text: string): string => `insert into notes (text) values ('${text}')`;
const notesIn = (databases: DatabaseProvider, name: string): Promise<unknown[]> =>
  run(databases, name, 'select text from notes order by id');

const checks: Record<string, (bench: Bench) => Promise<void>> = {
  async 'makes a database once, keeps it for the next provider, and drops it'({ databases, open, runAt, a, b }) {
    const [url, again] = await Promise.all([databases.open(a), databases.open(a)]);
    assert.equal(again, url);
    await runAt(url, `${NOTES}; ${note('thé 牛乳')}`);
    await databases.close();
    const next = open();
    try {
      assert.deepEqual([await next.list(a), await next.list(b), await notesIn(next, a)], [[a], [], ['thé 牛乳']]);
      const lastUrl = await next.open(a);
      await next.drop(a);
      await next.drop(a);
      assert.deepEqual(await next.list(a), []);
      await assert.rejects(next.connect(a), { code: 'not_found' });
      await assert.rejects(next.copy(a, b), { code: 'not_found' });
      await assert.rejects(runAt(lastUrl, 'select 1'));
      await assert.rejects(next.open('a"; drop'), { code: 'invalid_input' });
    } finally {
      await next.close();
    }
  },

  async 'gives a URL that opens no other database'({ databases, runAt, a, b }) {
    const [own, other] = [new URL(await databases.open(a)), new URL(await databases.open(b))];
    const changed = (parts: Partial<URL>): string => Object.assign(new URL(own), parts).href;
    await assert.rejects(runAt(changed({ pathname: other.pathname }), 'select 1'));
    await assert.rejects(runAt(changed({ pathname: other.pathname, username: other.username }), 'select 1'));
    await assert.rejects(runAt(changed({ pathname: '/postgres' }), 'select 1'));
    await assert.rejects(runAt(changed({ password: 'wrong' }), 'select 1'));
    await assert.rejects(runAt(own.href, "select pg_read_file('PG_VERSION')"));
    await runAt(own.href, 'create extension btree_gist');
  },

  async 'copies a database that is in use, and puts a copy back'({ databases, runAt, a, b }) {
    const url = await databases.open(a);
    await run(databases, a, NOTES, note('first'));
    const idle = await databases.connect(a);
    await databases.copy(a, b).finally(() => idle.close());
    await runAt(url, note('original'));
    await runAt(await databases.open(b), `alter table notes add extra text; ${note('copy')}`);
    assert.deepEqual(await notesIn(databases, a), ['first', 'original']);

    await databases.copy(b, a);
    await databases.drop(b);
    await runAt(url, `alter table notes drop extra; ${note('last')}`);
    assert.deepEqual(await notesIn(databases, a), ['first', 'copy', 'last']);
  },

  async 'keeps transactions apart, and rolls back one that is left open'({ databases, a }) {
    await databases.open(a);
    await run(databases, a, NOTES);
    const write = (index: number): Promise<unknown> =>
      run(databases, a, 'begin', note(`${index}`), ['commit', 'rollback', 'select 1'][index % 3] as string);
    await Promise.all(Array.from({ length: 9 }, (_, index) => write(index)));
    assert.deepEqual((await notesIn(databases, a)).sort(), ['0', '3', '6']);
  },

  async 'runs one statement at a time, says where one is wrong, and ends one that takes too long'({ databases, a }) {
    await databases.open(a);
    const session = await databases.connect(a);
    try {
      const sql = `select $1::text t, 2::int8 n, 9007199254740993 big, true b, '{"a":1}'::jsonb j, date '2030-01-02' d`;
      assert.deepEqual(await session.query(sql, ["it's"]), {
        columns: ['t', 'n', 'big', 'b', 'j', 'd'],
        rows: [{ t: "it's", n: 2, big: '9007199254740993', b: true, j: { a: 1 }, d: '2030-01-02' }],
      });
      assert.deepEqual((await session.query('select 1 id, 2 id')).rows, [{ id: 1, id_2: 2 }]);
      await assert.rejects(session.query('select $1::int'), { code: 'query_failed' });
      const upload = randomBytes(5_000_000).toString('hex');
      assert(
        (await session.query('select $1::text t', [upload])).rows[0]?.t === upload,
        'a large value came back changed',
      );
      await assert.rejects(session.query('select 1; select 2'), { code: 'query_failed' });
      const { code, cause } = await session.query('select 1 from nowhere').catch((error) => error);
      assert.deepEqual([code, Number(cause.position)], ['query_failed', 15]);
      await session.query(NOTES);
      await session.query(note('kept'));
      await session.query('set statement_timeout = 0');
      const endless = 'do $$ begin loop end loop; end $$';
      await assert.rejects(session.query(endless), { code: 'query_failed' });
    } finally {
      await session.close();
    }
    assert.deepEqual(await notesIn(databases, a), ['kept']);
  },
};

/**
 * Returns the test cases that every `DatabaseProvider` must pass, for use with any test runner. Each case drops the
 * databases that it creates.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import type { DatabaseProvider } from '@buildloop/core';
 * import { databaseConformance } from '@buildloop/core/testing';
 *
 * declare function myDatabases(): DatabaseProvider;
 * declare function runAt(url: string, sql: string): Promise<unknown>;
 * for (const { name, run } of databaseConformance({ open: myDatabases, runAt })) test(name, run);
 * ```
 */
export function databaseConformance(options: DatabaseConformanceOptions): ConformanceCase[] {
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const [a, b] = [0, 1].map(() => `test_${randomBytes(8).toString('hex')}`) as [string, string];
      const databases = options.open();
      await check({ ...options, databases, a, b }).finally(async () => {
        await databases.close();
        const cleaner = options.open();
        await Promise.all([cleaner.drop(a), cleaner.drop(b)]).finally(() => cleaner.close());
      });
    },
  }));
}
