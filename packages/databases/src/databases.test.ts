import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, rename } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { databaseConformance } from '@buildloop/core/testing';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { psql, usePostgres, withPostgres } from '../../../test/support/postgres.js';
import { localDatabases, postgresDatabases } from './index.js';

const limits = { statementTimeoutMs: 4_000, maxConnections: 10 };

async function client(url: string) {
  const connected = new pg.Client(url).on('error', () => {});
  await connected.connect();
  return connected;
}

async function runAt(url: string, sql: string) {
  const connected = await client(url);
  return connected.query(sql).finally(() => connected.end());
}

function closing(databases) {
  onTestFinished(() => databases.close());
  return databases;
}

function behavesAsAProvider(open) {
  for (const { name, run } of databaseConformance({ open, runAt })) it(name, run);

  it('serves a pool, refuses a connection too many, and refuses a result that is too large', async () => {
    const databases = closing(open());
    const url = await databases.open('pooled');
    const pool = new pg.Pool({ connectionString: url, max: 10 }).on('error', () => {});
    const sums = await Promise.all(
      Array.from({ length: 200 }, (_, index) =>
        pool.query(index % 7 ? 'select $1::int + 1 as n' : 'select 1 / ($1::int * 0)', [index]).then(
          ({ rows }) => rows[0].n,
          ({ code }) => code,
        ),
      ),
    );
    expect(sums).toEqual(sums.map((_, index) => (index % 7 ? index + 1 : '22012')));
    await pool.end();

    const held = [];
    const hold = async () => held.push(await client(url));
    await expect.poll(() => hold().catch(() => held.length)).toBe(10);
    await expect(client(url)).rejects.toMatchObject({ code: '53300' });
    await Promise.all(held.map((each) => each.end()));

    const session = await databases.connect('pooled');
    await expect(session.query("select repeat('x', 65000000)")).rejects.toMatchObject({ code: 'too_large' });
  });
}

describe('localDatabases', () => {
  const cleanUps = [];
  let root: string;
  beforeAll(async () => {
    root = await tempFolder((cleanUp) => cleanUps.push(cleanUp));
  });
  afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));
  const open = (more = {}) => localDatabases({ root, ...limits, ...more });

  behavesAsAProvider(open);

  it('keeps what was committed when its process is killed, and frees the database when idle', async () => {
    const built = new URL('../dist/index.js', import.meta.url).href;
    const program = `const { localDatabases } = await import(${JSON.stringify(built)});
      const databases = localDatabases({ root: process.argv[1] });
      await databases.open('killed');
      const session = await databases.connect('killed');
      for (const sql of ['create table t as select 1 n', 'begin', 'insert into t values (2)']) await session.query(sql);
      session.query('do $$ begin loop end loop; end $$');
      setTimeout(() => console.log('spinning'), 100);`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program, root], { stdio: 'pipe' });
    await once(child.stdout, 'data');
    child.kill('SIGKILL');

    const connected = await client(await closing(open({ idleTimeoutMs: 200 })).open('killed'));
    expect((await connected.query('select n from t')).rows).toEqual([{ n: 1 }]);
    await expect.poll(() => readdir(root)).not.toContain('killed.lock');
    expect((await connected.query('select count(*)::int from t')).rows).toEqual([{ count: 1 }]);
  });

  it('finishes a replacement that a crash cut off', async () => {
    const databases = closing(open());
    await runAt(await databases.open('whole'), 'create table t as select 7 n');
    await databases.copy('whole', 'spare');
    await rename(join(root, 'spare'), join(root, 'cut.next'));
    await mkdir(join(root, 'cut.partial'));
    expect((await runAt(await databases.open('cut'), 'select n from t')).rows).toEqual([{ n: 7 }]);
  });

  it("refuses an app a result that would fill the host's memory, and goes on", async () => {
    const url = await closing(open()).open('whole');
    await expect(runAt(url, "select repeat('x', 1000000) from generate_series(1, 101)")).rejects.toMatchObject({
      code: '54000',
    });
    expect((await runAt(url, 'select 1 n')).rows).toEqual([{ n: 1 }]);
  });

  it('drops a client that speaks nonsense', async () => {
    const { port } = new URL(await closing(open()).open('whole'));
    const socket = connect(Number(port), '127.0.0.1').end('GET / HTTP/1.1\r\n\r\n');
    expect(String(await once(socket, 'data'))).toContain('too large');
  });
});

describe.runIf(withPostgres)('postgresDatabases', () => {
  const postgres = usePostgres();
  let superuser: string;
  let adminUrl: string;
  beforeAll(async () => {
    superuser = await postgres.newDatabase();
    // As on a hosted server, the admin is no superuser. It owns the databases that are there.
    await psql(superuser, "create role admin login createdb createrole password 'p@ss'");
    await psql(superuser, "create role reports login password 'reports'");
    for (const name of ['postgres', new URL(superuser).pathname.slice(1)])
      await psql(superuser, `alter database "${name}" owner to admin`);
    adminUrl = Object.assign(new URL(superuser), { username: 'admin', password: 'p%40ss' }).href;
  });

  behavesAsAProvider(() => postgresDatabases(adminUrl, limits));

  it("keeps an app out of the host's own database, and the host's other roles in", async () => {
    const url = await closing(postgresDatabases(superuser)).open('nosy');
    const { pathname } = new URL(superuser);
    await expect(client(Object.assign(new URL(url), { pathname }).href)).rejects.toMatchObject({ code: '42501' });
    expect(
      await psql(Object.assign(new URL(superuser), { username: 'reports', password: 'reports' }).href, 'select 1'),
    ).toBe('1');
  });

  it('copies a database while an app is at work in it', async () => {
    const databases = closing(postgresDatabases(adminUrl));
    const url = await databases.open('working');
    const busy = await client(url);
    await busy.query('create table t (n int); begin; insert into t values (1)');
    const copying = databases.copy('working', 'working_copy');
    await busy.query('select pg_sleep(0.5); commit');
    await copying;
    expect((await runAt(await databases.open('working_copy'), 'select n from t')).rows).toEqual([{ n: 1 }]);
  });

  it('says that a server is down, without its password', async () => {
    const failure = await postgresDatabases('postgres://admin:hunter22@127.0.0.1:1/postgres')
      .open('a')
      .catch((error) => error);
    expect(failure).toMatchObject({ code: 'database_unavailable', retryable: true });
    expect(failure.message).toMatch(/ECONNREFUSED.*Check that PostgreSQL is up/);
    expect(failure.message).not.toContain('hunter22');
  });

  describe('on a server that asks for no password', () => {
    const trusting = usePostgres(async () => ({ 'pg_hba.conf': 'host all all 127.0.0.1/32 trust' }));
    it('makes no database', async () => {
      const databases = closing(postgresDatabases(await trusting.newDatabase()));
      await expect(databases.open('a')).rejects.toThrow(/no password.*pg_hba\.conf/);
      expect(await databases.list('')).toEqual([]);
    });
  });
});

it.each([
  [() => postgresDatabases('postgres://admin@db/postgres'), 'needs a URL like'],
  [() => postgresDatabases('postgres://a:b@db/postgres', { appHost: 'db' }), 'appHost: must be like'],
  [() => localDatabases({ folder: '.' }), 'folder'],
])('refuses bad input at once (%#)', (create, words) => expect(create).toThrow(words));

it('is local only when apps would be given a loopback address', () => {
  const isLocal = (host, options) => postgresDatabases(`postgres://a:b@${host}/postgres`, options).isLocal;
  expect([isLocal('localhost'), isLocal('db.invalid'), isLocal('localhost', { appHost: 'db.invalid:5432' })]).toEqual([
    true,
    false,
    false,
  ]);
});
