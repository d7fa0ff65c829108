import { BuildloopError, titleFromPrompt } from '@buildloop/core';
import { sql } from 'kysely';
import type { Database, Db } from './database.js';

/** Each gives the statements that lead to the next format, from 1. Never change one that has been released. */
const MIGRATIONS: ((database: Database) => { execute(db: Db): Promise<unknown> }[])[] = [
  ({ keyType, bytesType }: Database) => [
    sql`create table buildloop_format (version integer primary key)`,
    sql`insert into buildloop_format values (0)`,
    sql`create table buildloop_projects (
      id ${keyType} not null primary key,
      type text not null,
      seq bigint not null,
      active_run_id text,
      sandbox_id text,
      preview_key text not null unique,
      created_at double precision not null,
      updated_at double precision not null,
      due_at double precision,
      epoch bigint not null,
      lease_expires_at double precision
    )`,
    sql`create index buildloop_projects_due on buildloop_projects (due_at) where due_at is not null`,
    sql`create table buildloop_retired (epoch bigint primary key)`,
    sql`insert into buildloop_retired values (0)`,
    sql`create table buildloop_entries (
      project_id ${keyType} not null references buildloop_projects on delete cascade,
      seq bigint not null,
      type text not null,
      body text not null,
      primary key (project_id, seq)
    )`,
    sql`create index buildloop_entries_type on buildloop_entries (project_id, type, seq)`,
    sql`create table buildloop_blobs (hash ${keyType} not null primary key, bytes ${bytesType} not null)`,
    sql`create table buildloop_holdings (
      project_id ${keyType} not null references buildloop_projects on delete cascade,
      hash ${keyType} not null references buildloop_blobs on delete cascade,
      primary key (project_id, hash)
    )`,
    sql`create index buildloop_holdings_hash on buildloop_holdings (hash)`,
  ],
  ({ keyType }: Database) => [
    sql`create table buildloop_slugs (
      slug ${keyType} not null primary key,
      project_id ${keyType} not null references buildloop_projects on delete cascade
    )`,
    sql`create index buildloop_slugs_project on buildloop_slugs (project_id)`,
    sql`create table buildloop_release_holdings (
      project_id ${keyType} not null references buildloop_projects on delete cascade,
      release_id ${keyType} not null,
      hash ${keyType} not null references buildloop_blobs on delete cascade,
      primary key (project_id, release_id, hash)
    )`,
    sql`create index buildloop_release_holdings_hash on buildloop_release_holdings (hash, project_id)`,
    sql`create table buildloop_site_log (
      project_id ${keyType} not null references buildloop_projects on delete cascade,
      seq bigint not null,
      body text not null,
      primary key (project_id, seq)
    )`,
  ],
  () => [
    sql`alter table buildloop_projects add column title text`,
    sql`alter table buildloop_projects add column metadata text not null default '{}'`,
    sql`alter table buildloop_projects add column used_at double precision not null default 0`,
    sql`update buildloop_projects set used_at = updated_at`,
    sql`create index buildloop_projects_used on buildloop_projects (used_at desc, id)`,
    { execute: giveTitles },
  ],
  ({ keyType, bytesType }: Database) => [
    sql`create table buildloop_snapshots (
      project_id ${keyType} not null references buildloop_projects on delete cascade,
      name ${keyType} not null,
      seq bigint not null,
      bytes ${bytesType} not null,
      primary key (project_id, name)
    )`,
  ],
];

/** The databases differ in how they read JSON, and PostgreSQL refuses some that an entry can hold. */
async function giveTitles(db: Db): Promise<void> {
  for (const { id } of await db.selectFrom('buildloop_projects').select('id').execute()) {
    const runs = db.selectFrom('buildloop_entries').where('project_id', '=', id).where('type', '=', 'run_started');
    const first = await runs.select('body').orderBy('seq').limit(1).executeTakeFirst();
    const title = first && titleFromPrompt(JSON.parse(first.body).prompt);
    if (title) await db.updateTable('buildloop_projects').set({ title }).where('id', '=', id).execute();
  }
}

/** The database's format, or 0 if it has none of our tables. Throws `newer_format`, and writes nothing. */
export async function checkFormat({ db, findFormatTable }: Database): Promise<number> {
  if ((await findFormatTable.execute(db)).rows.length === 0) return 0;
  const { version } = await db.selectFrom('buildloop_format').select('version').executeTakeFirstOrThrow();
  if (version <= MIGRATIONS.length) return version;
  throw new BuildloopError(
    'newer_format',
    `The database has format ${version}, and this release reads up to format ${MIGRATIONS.length}. Upgrade Buildloop.`,
  );
}

/** Brings the database to the latest format in one transaction. */
export async function migrate(database: Database): Promise<void> {
  if ((await checkFormat(database)) === MIGRATIONS.length) return;
  await database.db.transaction().execute(async (db) => {
    await database.lock(db, 'schema', 'exclusive');
    // Another process may have been quicker.
    const pending = MIGRATIONS.slice(await checkFormat({ ...database, db }));
    for (const statement of pending.flatMap((migration) => migration(database))) await statement.execute(db);
    await db.updateTable('buildloop_format').set({ version: MIGRATIONS.length }).execute();
  });
}
