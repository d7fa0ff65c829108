import { once } from 'node:events';
import { createServer } from 'node:net';
import { inspect } from 'node:util';
import { Client } from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { psql, usePostgres, withPostgres } from '../../../test/support/postgres.js';
import { ENTRY, opener, PROJECT, sharedTests } from '../test/shared-tests.js';
import { postgresStore } from './index.js';

const OTHERS = 'from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()';
const open = opener('postgresStore');

describe.runIf(withPostgres)('on a server', () => {
  const { newDatabase } = usePostgres();
  sharedTests({ factory: 'postgresStore', driver: 'pg', newLocation: newDatabase, query: psql });

  it("goes by the server's clock", async () => {
    const store = open(await newDatabase());
    await store.createProject(PROJECT);
    await store.acquireLease('a', 3_600_000);
    vi.setSystemTime('2100-01-01');
    onTestFinished(() => void vi.useRealTimers());

    expect(await store.acquireLease('a', 3_600_000)).toBeUndefined();
    expect((await store.createProject({ id: 'b', type: 'web' })).createdAt).toBeLessThan(Date.parse('2099-01-01'));
  });

  it('works where transactions are serializable by default', async () => {
    const url = await newDatabase();
    await psql(url, `alter database "${url.split('/').at(-1)}" set default_transaction_isolation = serializable`);
    const store = open(url);
    await store.createProject(PROJECT);

    expect(new Set(await Promise.all(Array.from({ length: 30 }, () => store.append('a', [ENTRY])))).size).toBe(30);
  });

  it('survives the loss of idle connections and of one in a transaction', async () => {
    const url = await newDatabase();
    const store = open(url);
    await Promise.all([1, 2, 3].map(() => store.createProject(PROJECT)));
    const blocker = new Client(url).on('error', () => {});
    await blocker.connect();
    onTestFinished(() => blocker.end());
    const [{ pid }] = (await blocker.query('select pg_backend_pid() as pid')).rows;
    await blocker.query('begin; select * from buildloop_projects for update');
    const blocked = store.append('a', [ENTRY]).catch((error) => error);
    await expect.poll(() => psql(url, `select count(*) ${OTHERS} and wait_event_type = 'Lock'`)).toBe('1');

    await psql(url, `select pg_terminate_backend(pid) ${OTHERS} and pid <> ${pid}`);
    expect(await blocked).toMatchObject({ code: 'store_unavailable', retryable: true });
    await blocker.query('rollback');
    await expect.poll(() => store.append('a', [ENTRY])).toBe(1);
  });

  it.each([
    ['a wrong password', { password: 'hunter%402' }, /password authentication failed.*percent-encoded/],
    ['a password that is also the user', { username: 'hunter%402', password: 'hunter%402' }, /for user "\*\*\*"/],
    ['an unknown database', { pathname: '/nowhere' }, /database "nowhere" does not exist\. Create the database/],
    ['an unknown schema', { search: 'options=-c%20search_path%3Dnowhere' }, /Create the schema/],
    ['a user who may not create tables', { search: 'options=-c%20role%3Dpg_monitor' }, /permission denied.*Grant/],
  ])('explains %s without the password', async (_, change, reason) => {
    const database = await newDatabase();
    // Before PostgreSQL 15, every user has this right.
    await psql(database, 'revoke create on schema public from public');
    const url = Object.assign(new URL(database), change);
    const error = await open(url.href)
      .getProject('a')
      .catch((error) => error);

    expect(error).toMatchObject({
      code: 'store_unavailable',
      retryable: false,
      message: expect.stringMatching(reason),
    });
    for (const form of [url.password, decodeURIComponent(url.password)]) expect(inspect(error)).not.toContain(form);
  });

  it('explains a missing password', async () => {
    const url = Object.assign(new URL(await newDatabase()), { password: '' });
    await expect(open(url.href).getProject('a')).rejects.toThrow("Check the URL's user and password");
  });
});

it('connects only on first use, and again after a failure', async () => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const store = open(`postgres://user:secret@127.0.0.1:${server.address().port}/db`);

  for (const expected of [1, 2]) {
    await expect(store.getProject('a')).rejects.toMatchObject({ code: 'store_unavailable', retryable: true });
    expect(connections).toBe(expected);
  }
});

it.each([undefined, '', 'mysql://u:secret@host/db', 'postgres://u:1/secret@host/db', 'postgres://u:1#secret@host/db'])(
  'refuses the URL %j without repeating it',
  (url) => {
    expect(() => postgresStore(url)).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.not.stringContaining('secret') }),
    );
  },
);
