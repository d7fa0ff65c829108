import { postgresDatabases } from '@buildloop/databases';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LiveData } from '../packages/core/src/data/live-data.js';
import { ProjectData } from '../packages/core/src/data/project-data.js';
import { psql, usePostgres, withPostgres } from './support/postgres.js';

const SCHEMA = `create type mood as enum ('calm');
  create table users (id serial primary key, name text unique, "Nick name" text, mood mood);
  create table notes (owner_id int references users on delete cascade, text text, size int generated always as (length(text)) stored);
  create table days (day int) partition by range (day); create table days_1 partition of days for values from (0) to (9);`;
const ROWS =
  "insert into users (name) values ('ana'), ('ben'); insert into notes values (1, 'Door code 4711'), (1, 'b'); insert into days values (1);";

describe.runIf(withPostgres)("a site's new migrations, tried on a copy of its data", () => {
  const postgres = usePostgres();

  async function site() {
    const databases = postgresDatabases(await postgres.newDatabase());
    onTestFinished(() => databases.close());
    const id = crypto.randomUUID();
    const data = new ProjectData({ existing: async () => ({ id }) }, databases, () => {});
    const at = (...texts: string[]) =>
      new LiveData(
        data,
        texts.map((sql, index) => ({ name: `${index}.sql`, path: `${index}.sql`, sql })),
        new AbortController().signal,
      );
    await at(SCHEMA).migrate();
    const url = await databases.open(await data.liveName());
    await psql(url, ROWS);
    return {
      at,
      connect: async () => databases.connect(await data.liveName()),
      sql: (text: string) => psql(url, text),
    };
  }

  it.each([
    [['alter table users rename to people; alter table people rename name to called; alter table notes drop size'], []],
    [["alter type mood add value 'glad'", "update users set mood = 'glad'; delete from notes where false"], []],
    [['create table scratch as select 1', 'delete from scratch; drop table scratch'], []],
    [['alter table users drop "Nick name"; alter table users add "Nick name" text'], ['the column users."Nick name"']],
    [['alter table notes disable trigger user; delete from notes'], ['2 rows of notes']],
    [["delete from users where name = 'ana'"], ['2 rows of notes', '1 row of users']],
    [["truncate notes; insert into notes (text) values ('x'), ('y'), ('z')"], ['2 rows of notes']],
    [
      ['drop table notes; create table notes (owner_id int, text text)', 'truncate days'],
      ['1 row of days_1', 'the table notes, with 2 rows'],
    ],
  ])('%j lose %j', async (migrations, losses) => {
    const { at, sql } = await site();
    expect(await at(SCHEMA, ...migrations).rehearse()).toEqual(losses);
    expect(await sql('select (select count(*) from notes) + count(*) from _migrations')).toBe('3');
  });

  it("quote no row when they fail, and work on a schema that the app's own code has changed", async () => {
    const { at, sql } = await site();
    await sql('alter table notes add extra text');
    for (const failing of [
      'alter table notes add unique (owner_id)',
      'select text::int from notes',
      "alter table notes add check (text = 'b')",
    ])
      await expect(at(SCHEMA, failing).rehearse()).rejects.toThrow(
        /^1.sql:1 fails on a copy of the live data: [^14]+$/,
      );
    expect(await at(SCHEMA, 'alter table notes drop extra').rehearse()).toEqual(['the column notes.extra']);
  });

  it("give way to the site's requests while they wait for a table", async () => {
    const { at, connect, sql } = await site();
    const reader = await connect();
    onTestFinished(() => reader.close());
    for (const statement of ['begin', 'select from notes']) await reader.query(statement);
    const migrating = at(SCHEMA, 'alter table notes add extra text').migrate();
    await expect.poll(() => sql('select count(*) from pg_locks where not granted')).toBe('1');
    expect(await sql('select count(*) from notes')).toBe('2');
    await reader.query('commit');
    await migrating;
    expect(await sql('select count(extra) from notes')).toBe('0');
  });

  it('are refused if the live data has had another of the same name, whose text is given', async () => {
    const { at } = await site();
    await at(SCHEMA, 'create table first ()').migrate();
    await expect(at(SCHEMA, 'create table second ()').rehearse()).rejects.toThrow(/^1.sql: .*\ncreate table first/);
    expect(await at(SCHEMA).migrate()).toEqual(['1.sql']);
  });
});
