import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { Orchestrator } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { localDatabases, postgresDatabases } from '@buildloop/databases';
import { e2bSandbox } from '@buildloop/sandbox-e2b';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ADD_BACKEND } from './support/backend.js';
import { tempFolder } from './support/machine.js';
import { psql, psqlFile, usePostgres, withPostgres } from './support/postgres.js';
import { prompter, write } from './support/real-project.js';

const DONE = { text: 'Done.' };
const NOTES = 'create table notes (id serial primary key, text text not null);';
const migration = (name: string, sql: string) => write(`server/migrations/${name}.sql`, sql);
const query = (sql: string) => ({ name: 'query_database', input: { sql } });

/** An engine on real databases and a stand-in for the sandbox, so no app runs. `sql` writes as the app would. */
function engine(databases, options = {}) {
  const script = [];
  const model = scriptedModel(script);
  const errors = [];
  const sandbox = memorySandbox({ files: { 'node_modules/better-auth/package.json': '{}' } });
  const onError = (error) => errors.push(error);
  const builder = new Orchestrator({
    models: { default: model },
    sandbox,
    databases,
    checks: false,
    onError,
    ...options,
  });
  onTestFinished(() => builder.close());
  let name: string;
  const { open } = databases;
  databases.open = (given) => {
    name ??= given;
    return open.call(databases, given);
  };
  return {
    builder,
    model,
    errors,
    names: () => databases.list(name),
    sql: async (text: string) => psql(await databases.open(name), text),
    rows: async (text: string, id = 'app') => (await builder.projects.data.query(id, text)).rows.flatMap(Object.values),
    head: async () => (await builder.checkpoints.list('app')).at(-1).checkpointId,
    /** Gives the last call's result. */
    async step(...calls) {
      script.push({ calls }, DONE);
      const { all, error } = await prompter(builder)('Go on');
      if (error) throw error;
      return all('tool_result').at(-1).output;
    },
  };
}

describe.runIf(withPostgres)('the data of a backend, on PostgreSQL', () => {
  const postgres = usePostgres();
  const onPostgres = async () => engine(postgresDatabases(await postgres.newDatabase()));

  it('gets each migration once and whole, and the model gets the line of one that fails', async () => {
    const { step, rows, builder, model, names } = await onPostgres();
    const wrapped = `BEGIN;\n${NOTES}\ninsert into notes (text) values ('😀;');\nCOMMIT;\n`;
    expect(await step(ADD_BACKEND, migration('001_notes', `${wrapped}select '😀😀😀😀😀😀😀',\n  nothing;`))).toMatch(
      /<migration_error>\nserver\/migrations\/001_notes.sql:6: .*none of it was applied.*column "nothing" does not exist/,
    );
    expect(await step(migration('001_notes', `${wrapped}insert into notes values (2, null);`))).toMatch(
      /sql:5: .*not-null/,
    );
    expect(await step(migration('001_notes', `${NOTES} rollback;`))).toContain('must not end its transaction');
    expect(await rows("select to_regclass('notes')")).toEqual([null]);
    expect(await names()).toHaveLength(2);

    expect(await step(migration('001_notes', wrapped), query('select text from notes'))).toBe(
      '["text"]\n["😀;"]\n[1 in all]',
    );
    await builder.files.write('app', 'server/migrations/001_notes.sql', `\uFEFF${wrapped.replaceAll('\n', '\r\n')}`);
    await builder.files.write('app', 'server/migrations/002 café.sql', 'alter table notes add done boolean');
    await expect
      .poll(() => rows('select name from _migrations order by 1'))
      .toEqual(['000_accounts.sql', '001_notes.sql', '002 café.sql']);

    expect(await step(migration('001_early', 'select 1'))).toContain('must sort after 002 café.sql');
    await builder.files.delete('app', 'server/migrations/001_early.sql');
    await builder.files.write('app', 'server/migrations/001_notes.sql', NOTES);
    expect(await step(query('select count(*) from notes'))).toMatch(/\[1\].*001_notes.sql: .*must not change/s);
    expect(new Set(model.requests.map(({ system, tools }) => JSON.stringify([system, tools]))).size).toBe(1);
  });

  it("refuses a migration that relies on the preview's rows, and one that those rows refuse", async () => {
    const { step, sql, names } = await onPostgres();
    await step(ADD_BACKEND, migration('001', NOTES));
    await sql("insert into notes (text) values ('twin'), ('twin')");
    expect(await step(migration('002', 'insert into notes (text) select max(text) from notes'))).toContain(
      'tried on a new database',
    );
    expect(await step(migration('002', 'alter table notes add unique (text)'))).toMatch(
      /002.sql:1: .*\(twin\) is duplicated/,
    );
    expect(await names()).toHaveLength(3);
  });

  it('can be read, and never changed, by the model and by a query', async () => {
    const { step, builder, rows, sql } = await onPostgres();
    const wipe = "create function wipe() returns void as 'delete from notes' language sql;";
    await expect(step(query('select 1'))).resolves.toContain('no backend');
    await expect(rows('select 1')).rejects.toMatchObject({ code: 'not_found' });
    await step(ADD_BACKEND, migration('001', NOTES + wipe));
    await sql("insert into notes (text) select 'n' from generate_series(1, 1001)");

    for (const attempt of [
      'delete from notes',
      'select 1; delete from notes',
      'commit; delete from notes',
      'with gone as (delete from notes returning id) select * from gone',
      'select wipe()',
      'select * into other from notes',
      "select set_config('transaction_read_only', 'off', true), wipe()",
    ])
      await expect(rows(attempt), attempt).rejects.toMatchObject({ code: 'query_failed' });
    const all = await builder.projects.data.query('app', '-- All of them\nselect * from notes order by id;');
    expect([all.columns, all.rows[0], all.rows.length, all.truncated]).toEqual([
      ['id', 'text'],
      { id: 1, text: 'n' },
      1_000,
      true,
    ]);
    expect(await step(query('select secret from _auth'))).toContain('["[hidden]"]');
    await expect(builder.projects.data.query('app', 'select 1', { env: 'live' })).rejects.toThrow('not been published');
  });

  it('stays through a revert, goes back with it if asked, and that can be undone', async () => {
    const { step, builder, sql, rows, head, model } = await onPostgres();
    const revert = (to: string, data?: boolean) => builder.checkpoints.revert('app', to, { data });
    await step(ADD_BACKEND, migration('001', NOTES));
    const first = await head();
    await sql("insert into notes (text) values ('early')");
    await step(write('src/a.ts', ''));
    await step(migration('002', 'alter table notes rename text to body'));
    const second = await head();
    await sql("insert into notes (body) values ('late')");
    expect(await revert(second, true)).toMatchObject({ data: 'kept', schemaAhead: [] });

    const plain = await revert(first);
    expect(plain).toMatchObject({ data: 'kept', schemaAhead: ['002.sql'] });
    expect(await rows('select body from notes')).toEqual(['early', 'late']);
    await step(query('select 1'));
    expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/<backend>.*as after a revert: 002\.sql/);

    const restored = await revert(first, true);
    expect(restored).toMatchObject({ data: 'restored', schemaAhead: [] });
    await sql("insert into notes (text) values ('since')");
    await revert(first, true);
    expect(await rows('select text from notes')).toEqual(['early']);
    await revert(restored.checkpointId, true);
    expect(await rows('select text from notes')).toEqual(['early', 'since']);
    expect(await revert(second, true)).toMatchObject({ data: 'restored', schemaAhead: [] });
    expect(await rows('select body from notes')).toEqual(['early', 'late']);
  });

  it('keeps 20 backups, and refuses to go back further than those', async () => {
    const { step, builder, head, names } = await onPostgres();
    await step(ADD_BACKEND);
    const first = await head();
    for (let count = 10; count <= 30; count++) await step(migration(`0${count}`, `create table t${count} ()`));
    expect(await names()).toHaveLength(21);
    const latest = await head();
    await expect(builder.checkpoints.revert('app', first, { data: true })).rejects.toThrow('only the last 20');
    expect(await head()).toBe(latest);
  });

  it('is not forked, is dropped with its project, and is not inherited with its id', async () => {
    const { step, builder, sql, rows, names } = await onPostgres();
    await step(ADD_BACKEND, migration('001', NOTES));
    await sql("insert into notes (text) values ('mine')");
    await builder.projects.fork('app', { projectId: 'fork' });
    expect(await rows('select count(*) from notes', 'fork')).toEqual([0]);
    expect(await rows('select secret from _auth', 'fork')).not.toEqual(await rows('select secret from _auth'));

    await builder.projects.delete('app');
    expect(await names()).toEqual([]);
    await builder.projects.fork('fork', { projectId: 'app' });
    expect(await rows('select count(*) from notes')).toEqual([0]);
  });

  it.each([
    ['PostgreSQL', async () => postgresDatabases(await postgres.newDatabase())],
    ['PGlite', async () => localDatabases({ root: await tempFolder() })],
  ])('is exported from %s as SQL that psql loads, with every row as it was', async (_, databases) => {
    const { step, builder, sql } = engine(await databases());
    const schema = `create extension btree_gist; create type mood as enum ('calm', 'cross');
      create table "Odd name" (id bigint generated always as identity primary key, parent bigint references "Odd name", text text,
        twice bigint generated always as (id * 2) stored, mood mood, tags text[], data jsonb, bytes bytea, at timestamptz, ratio float8);
      insert into "Odd name" (text) values ('a seed that is deleted'), ('a seed that stays');
      create function stamp() returns trigger as $$ begin new.text = new.text || '!'; return new; end $$ language plpgsql;
      create trigger stamping before insert on "Odd name" for each row execute function stamp();
      create materialized view total as select count(*) from "Odd name";`;
    const later = [
      migration('002', "alter type mood add value 'glad'"),
      migration('003', `update "Odd name" set mood = 'glad'`),
    ];
    await step(ADD_BACKEND, migration('001', schema), ...later);
    await sql(`delete from "Odd name" where id = 1; create table extra (n int); insert into extra select generate_series(1, 6000);
      insert into "Odd name" (text, mood, tags, data, bytes, at, ratio)
        values (e'l''été\\n\\\\! echo\\r\\n:x', 'cross', '{a,"b,c",NULL}', '{"n": 1e30}', '\\x00ff', '2030-01-02 03:04:05.678901+02', 0.1::float8 + 0.2);
      update "Odd name" set parent = 3 where id = 2; refresh materialized view total`);
    const file = join(await tempFolder(), 'data.sql');
    await writeFile(file, await builder.projects.data.export('app'));
    const elsewhere = await postgres.newDatabase();
    await psqlFile(elsewhere, file);

    const all = `set local timezone = 'UTC'; select t::text from "Odd name" t order by id; select sum(n) from extra; table total; table _auth;
      select name from _migrations order by 1; insert into "Odd name" (text) values ('new') returning id, text`;
    expect(await psql(elsewhere, all)).toBe(await sql(all));
    await expect(psql(elsewhere, 'update "Odd name" set parent = 99')).rejects.toThrow('foreign key');
  });

  it('gives a clear error while the database is down, and blames nothing on the app', async () => {
    const adminUrl = new URL(await postgres.newDatabase());
    const target = Number(adminUrl.port);
    let isUp = true;
    const relay = createServer((socket) => {
      if (!isUp) return socket.destroy();
      const inner = connect(target, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(inner)
        .pipe(socket);
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    onTestFinished(() => void relay.close());
    adminUrl.port = String(relay.address().port);
    const toolPolicy = ({ input }) => {
      isUp &&= input.path !== 'src/down.ts';
      return 'allow';
    };
    const { step, builder, rows, errors, head } = engine(postgresDatabases(adminUrl.href), { toolPolicy });
    onTestFinished(() => {
      isUp = true;
    });
    await step(ADD_BACKEND);
    const first = await head();

    expect(await step(write('src/down.ts', ''), migration('001', NOTES))).toMatch(
      /temporarily unavailable.*not a problem with the app/,
    );
    await expect(step()).rejects.toMatchObject({ code: 'database_unavailable' });
    await expect(rows('select 1')).rejects.toMatchObject({ code: 'database_unavailable', retryable: true });
    await expect(builder.projects.delete('app')).rejects.toMatchObject({ code: 'database_unavailable' });
    expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['database_unavailable']));
    const second = await head();
    await builder.checkpoints.revert('app', first);
    await builder.checkpoints.revert('app', second);

    isUp = true;
    await builder.projects.openPreview('app');
    expect(await rows('select count(*) from notes')).toEqual([0]);
  });

  it("is not added over the project's own files, and keeps what its manifest has", async () => {
    const { step, builder } = await onPostgres();
    const text = async (path: string) => Buffer.from(await builder.readFile('app', path)).toString();
    const manifest = '\uFEFF{\r\n"scripts": { "prebuild": "echo hi" }, "devDependencies": { "zod": "^3" } }';
    const files = [
      write('server/db.ts', 'mine'),
      write('README.md', '# Mine\n'),
      write('vite.config.ts', 'export default {};'),
    ];
    expect(await step(...files, write('package.json', manifest), ADD_BACKEND)).toContain('in the way: server/db.ts');
    await expect(text('server/app.ts')).rejects.toMatchObject({ code: 'not_found' });

    expect(await step({ name: 'delete_file', input: { path: 'server/db.ts' } }, ADD_BACKEND)).toMatch(
      /is running.*\nAdd backend\(\)/,
    );
    const { scripts, dependencies, devDependencies } = JSON.parse(await text('package.json'));
    expect([scripts.prebuild, dependencies.zod, devDependencies.zod]).toEqual([
      expect.stringMatching(/^echo hi && vite/),
      undefined,
      '^3',
    ]);
    expect(await text('README.md')).toMatch(/^# Mine\n\n## Running this app/);
    expect(await step(ADD_BACKEND)).toBe('The app has a backend already.');
  });
});

it.each([
  ['web', undefined],
  ['mobile', localDatabases()],
])('a %s project that can have no backend has no such tool, and the model must say so', async (type, databases) => {
  const model = scriptedModel([DONE]);
  const builder = new Orchestrator({ models: { default: model }, sandbox: memorySandbox(), databases });
  onTestFinished(() => builder.close());
  await prompter(builder)('A club with members', type);
  const [{ system, tools }] = model.requests;
  expect(tools.map(({ name }) => name)).not.toContain('add_backend');
  expect(system).toMatch(/Never fake a sign-in.*tell the user plainly that its data stays/);
});

it('E2B says at once that it cannot reach a local database', async () => {
  const create = (databases) =>
    new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: e2bSandbox({ apiKey: 'e2b_0' }), databases });
  for (const local of [localDatabases(), postgresDatabases('postgres://a:b@localhost/c')])
    expect(() => create(local)).toThrow('cannot reach a database on this machine');
  await create(postgresDatabases('postgres://a:b@db.invalid/c')).close();
});
