import type { DatabaseSession } from '../ports/database.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Rows } from '../protocol/projects.js';
import { statementsIn } from './sql-statements.js';

const READS = /^(?:\(|(?:select|with|values|table)\b)/i;

/** Runs one query of the model's or a user's. The session must be closed after it, which rolls all back. */
export async function readRows(session: DatabaseSession, sql: string, maxRows: number): Promise<Rows> {
  const [first, second] = statementsIn(sql);
  if (!first || second || !READS.test(first.text))
    throw new BuildloopError('query_failed', 'Give one SELECT statement. The data can only be read here.');
  await session.query('begin read only');
  // A cursor takes nothing but a query, and keeps the rows that are not wanted on the server.
  await session.query(`declare found no scroll cursor for ${first.text}`);
  const { columns, rows } = await session.query(`fetch ${maxRows + 1} from found`);
  return { columns, rows: rows.slice(0, maxRows), truncated: rows.length > maxRows };
}
