// A database as SQL. Its schema is its migrations, so no pg_dump is needed, and the result suits any version of PostgreSQL.
import { randomBytes } from 'node:crypto';
import { LIMITS } from '../files/blobs.js';
import type { DatabaseSession } from '../ports/database.js';
import { BuildloopError } from '../protocol/errors.js';
import { appliedIn, bodyOf, LEDGER } from './migrations.js';

const BATCH = { bytes: 8_000_000, rows: 5_000 };

/** With only pg_catalog on the path, every name is written in full. The rest makes values read back as they were. */
const SETTINGS = `select set_config(name, value, true) from (values ('search_path', 'pg_catalog'), ('DateStyle', 'ISO'),
  ('IntervalStyle', 'postgres'), ('extra_float_digits', '3'), ('bytea_output', 'hex')) as settings (name, value)`;

/** The app's own tables, sequences and views. */
export const OWN: string = `select c.oid, c.oid::regclass::text as name, c.relkind, c.relispopulated from pg_class c
  join pg_namespace n on n.oid = c.relnamespace
  where n.nspname !~ '^(pg_|information_schema$)' and not exists (select from pg_depend where objid = c.oid and deptype = 'e')`;

const TABLES = `select name,
    string_agg(format('%I %s', attname, format_type(atttypid, atttypmod)), ', ' order by attnum) as definition,
    string_agg(quote_ident(attname), ', ' order by attnum) as columns,
    string_agg(format('quote_nullable(%I)', attname), ', ' order by attnum) as literals
  from (${OWN}) own join pg_attribute on attrelid = own.oid
  where relkind = 'r' and attnum > 0 and not attisdropped and attgenerated = '' group by name order by name`;

/** Rows can then be loaded in any order, with nothing acting on them. Each has a statement for before, and one for after. */
const SUSPENDED = `select format('alter table %s drop constraint if exists %I;', name, conname) as before,
    format('alter table %s add constraint %I %s;', name, conname, pg_get_constraintdef(k.oid)) as after
  from (${OWN}) own join pg_constraint k on conrelid = own.oid where (contype = 'f' or not convalidated) and conparentid = 0 and conislocal
  union all select format('alter table %s disable trigger %I;', name, tgname), format('alter table %s enable trigger %I;', name, tgname)
  from (${OWN}) own join pg_trigger on tgrelid = own.oid where not tgisinternal and tgenabled = 'O' and relkind = 'r'
  union all select null, format('select setval(to_regclass(%L), %s);', name, pg_sequence_last_value(oid))
  from (${OWN}) own where case when relkind = 'S' then pg_sequence_last_value(oid) is not null end
  union all (select null, format('refresh materialized view %s;', name)
  from (${OWN}) own where relkind = 'm' and relispopulated order by oid)`;

/** What `psql` can load into an empty database. The session must be closed after it. */
export async function dump(session: DatabaseSession): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const statement of statementsToRebuild(session)) {
    const chunk = Buffer.from(`${statement}\n`);
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.projectBytes)
      throw new BuildloopError(
        'too_large',
        `The data is over ${LIMITS.projectBytes} bytes as SQL. Export it with pg_dump instead.`,
      );
  }
  return Buffer.concat(chunks);
}

/** One by one, the statements that make an empty database like this one, as it is at one moment. It only reads. */
export async function* statementsToRebuild(session: DatabaseSession): AsyncGenerator<string> {
  await session.query('begin isolation level repeatable read read only');
  await session.query(SETTINGS);
  const { rows: tables } = await session.query(TABLES);
  const { rows: suspended } = await session.query(SUSPENDED);
  yield* ["set client_encoding = 'UTF8';", 'set client_min_messages = warning;', `${LEDGER};`];
  // Each has its own transaction, since a new value of an enum cannot be used in the one that adds it.
  for (const sql of (await appliedIn(session)).values())
    yield* ['begin;', ...bodyOf(sql).map(({ text }) => asData(text)), 'commit;'];
  yield 'begin;';
  // The app's code may have made a table that no migration has.
  yield* tables.map(({ name, definition }) => `create table if not exists ${name} (${definition});`);
  yield* suspended.flatMap(({ before }) => (before ? String(before) : []));
  // The rows that migrations insert are among those that follow, unless they have been deleted.
  if (tables.length > 0) yield `truncate ${tables.map(({ name }) => name).join(', ')} cascade;`;
  for (const { name, columns, literals } of tables) {
    const rowsAsText = `select array_to_string(array[${literals}], ', ') as row from only ${name}`;
    const { rows: sizes } = await session.query(`select max(octet_length(row)) as most from (${rowsAsText}) rows`);
    const count = Math.min(BATCH.rows, Math.ceil(BATCH.bytes / Number(sizes[0]?.most ?? 1)));
    await session.query(`declare rows no scroll cursor for ${rowsAsText}`);
    while (true) {
      const { rows } = await session.query(`fetch ${count} from rows`);
      if (rows.length === 0) break;
      const values = rows.map(({ row }) => `(${row})`).join(',\n');
      yield `insert into ${name} (${columns}) overriding system value values\n${values};`;
    }
    await session.query('close rows');
  }
  yield* [...suspended.map(({ after }) => String(after)), 'commit;'];
}

/** The app can write anything in its ledger, and psql would run a line that begins with a backslash on the user's machine. */
function asData(statement: string): string {
  const tag = randomBytes(6).toString('hex');
  return `do $do_${tag}$ begin execute $sql_${tag}$\n${statement}\n$sql_${tag}$; end $do_${tag}$;`;
}
