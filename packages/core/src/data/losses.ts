// Finds what migrations take from a database. It goes by ids and not by names, so a rename is no loss.
import type { DatabaseSession } from '../ports/database.js';
import { plural } from '../text/clip.js';
import { OWN } from './dump.js';

const COLUMNS = `select own.oid::text as table_id, name, attnum, quote_ident(attname) as column
  from (${OWN}) own join pg_attribute on attrelid = own.oid
  where relkind = 'r' and attnum > 0 and not attisdropped and attgenerated = '' order by name, attnum`;

/** A count before and after would miss a table that is emptied and filled again. */
const COUNTER = [
  'create schema _losses',
  'create table _losses.rows (table_id oid, count bigint)',
  `create function _losses.note() returns trigger language plpgsql as $$ begin
    if tg_op = 'DELETE' then insert into _losses.rows values (tg_relid, 1);
    else execute format('insert into _losses.rows select %s, count(*) from only %s', tg_relid, tg_relid::regclass);
    end if;
    return old;
  end $$`,
];

/** It adds triggers, so the database must be a throwaway copy. Gives a function that says what has gone since, in words. */
export async function watchForLosses(session: DatabaseSession): Promise<(later: DatabaseSession) => Promise<string[]>> {
  const { rows: before } = await session.query(COLUMNS);
  const tables = new Map(before.map(({ table_id, name }) => [String(table_id), String(name)]));
  const counts = new Map<string, number>();
  for (const statement of COUNTER) await session.query(statement);
  for (const [id, name] of tables) {
    counts.set(id, await countOf(session, name));
    await session.query(
      `create trigger _deleted before delete on ${name} for each row execute function _losses.note()`,
    );
    await session.query(`create trigger _emptied before truncate on ${name} execute function _losses.note()`);
  }

  return async (later) => {
    const { rows: after } = await later.query(COLUMNS);
    const { rows: deleted } = await later.query('select table_id::text, sum(count) from _losses.rows group by 1');
    const losses: string[] = [];
    for (const [id, name] of tables) {
      const isOfTable = ({ table_id }: Record<string, unknown>): boolean => table_id === id;
      const left = after.filter(isOfTable);
      const count = counts.get(id) ?? 0;
      if (!left[0]) {
        losses.push(`the table ${name}, with ${plural(count, 'row')}`);
        continue;
      }
      for (const { attnum, column } of before.filter(isOfTable))
        if (!left.some((each) => each.attnum === attnum)) losses.push(`the column ${name}.${column}`);
      // A migration may have turned the triggers off.
      const fewer = count - (await countOf(later, String(left[0].name)));
      const gone = Math.min(count, Math.max(fewer, Number(deleted.find(isOfTable)?.sum ?? 0)));
      if (gone > 0) losses.push(`${plural(gone, 'row')} of ${name}`);
    }
    return losses;
  };
}

async function countOf(session: DatabaseSession, table: string): Promise<number> {
  return Number((await session.query(`select count(*) from only ${table}`)).rows[0]?.count);
}
