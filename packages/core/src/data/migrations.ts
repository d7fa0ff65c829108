import type { Blobs } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';
import type { AppProblem } from '../ports/app-check.js';
import type { DatabaseSession } from '../ports/database.js';
import { MIGRATIONS_FOLDER } from '../ports/project-paths.js';
import { hasCode } from '../protocol/errors.js';
import { decodeText } from '../text/decode.js';
import { type Statement, statementsIn } from './sql-statements.js';

/** An exported app's `server/migrate.ts` keeps the same table, under the same lock. */
export const LEDGER = `create table if not exists _migrations
  (name text primary key, sql text not null, applied_at timestamptz not null default clock_timestamp())`;
const LOCK = "select pg_advisory_xact_lock(hashtext('_migrations'))";

const LOCK_NOT_AVAILABLE = '55P03';

const MIGRATION_FILE = new RegExp(`^${MIGRATIONS_FOLDER}/([^./][^/]*\\.sql)$`);
/** A migration has a transaction already. */
const WRAPPING = /^(?:begin|start|commit|end)\b(?!\s+prepared)/i;
const UNDOING = /^(?:(?:rollback|abort)\b(?!.*\bto\b)|prepare\s+transaction)/is;

export interface Migration {
  name: string;
  path: string;
  /** With no BOM and no CR, so that an editor's habits are no change. Absent if the file is not text. */
  sql?: string;
}

export interface MigrationFailure extends AppProblem {
  /** In the database's words, which may quote a row. */
  reason: string;
  /** Set if it gave up waiting for a lock. */
  isBlocked?: boolean;
}

/** What was applied, by name, in that order. */
export type Applied = Map<string, string>;

export async function migrationsIn(tree: Tree, blobs: Blobs): Promise<Migration[]> {
  const migrations: Migration[] = [];
  for await (const batch of blobs.load([...tree].filter(([path, { link }]) => !link && MIGRATION_FILE.test(path)))) {
    for (const { path, bytes } of batch) {
      const name = path.slice(MIGRATIONS_FOLDER.length + 1).normalize();
      migrations.push({ name, path, sql: decodeText(bytes)?.text.replaceAll('\r\n', '\n') });
    }
  }
  return migrations.sort((a, b) => (a.name < b.name ? -1 : 1));
}

export async function appliedIn(session: DatabaseSession): Promise<Applied> {
  const { rows: found } = await session.query("select where to_regclass('public._migrations') is not null");
  if (found.length === 0) return new Map();
  const { rows } = await session.query('select name, sql from public._migrations order by applied_at, name');
  return new Map(rows.map(({ name, sql }) => [String(name), String(sql)]));
}

/** The applied migrations that the files lack, or have in another form. */
export function aheadOf(migrations: Migration[], applied: Applied): string[] {
  const written = new Map(migrations.map(({ name, sql }) => [name, sql?.trim()]));
  return [...applied].flatMap(([name, sql]) => (written.get(name) === sql.trim() ? [] : name));
}

/** Why none may be applied: a new database, built from these files, would not be like this one. */
export function conflictIn(migrations: Migration[], applied: Applied): AppProblem | undefined {
  const last = migrations.findLast(({ name }) => applied.has(name))?.name ?? '';
  for (const { name, path, sql } of migrations) {
    const before = applied.get(name);
    if (sql === undefined) return { path, message: 'It is not UTF-8 text.' };
    if (before !== undefined && before.trim() !== sql.trim()) {
      const advice = `Put it back, and make the change in a new file. Its applied text is in the table _migrations.`;
      return { path, message: `A migration of this name has been applied, and it must not change. ${advice}` };
    }
    if (before === undefined && name < last)
      return { path, message: `A new migration's name must sort after ${last}, which has been applied.` };
  }
  return undefined;
}

/** A migration's own statements. */
export function bodyOf(sql: string): Statement[] {
  return statementsIn(sql).filter(({ text }) => !WRAPPING.test(text));
}

/** Applies all of it, or none and says why. One that another process has just applied is passed over. */
export async function apply(
  session: DatabaseSession,
  { name, path, sql = '' }: Migration,
): Promise<MigrationFailure | undefined> {
  let current: Statement | undefined;
  const failure = (reason: string, position = 1): MigrationFailure => {
    // PostgreSQL counts characters, from 1.
    const before = current && sql.slice(0, current.offset) + [...current.text].slice(0, position - 1).join('');
    const message = `The migration failed, and none of it was applied, so correct this same file: ${reason}`;
    return { path, line: before?.split('\n').length, message, reason };
  };
  try {
    for (const step of ['begin', LOCK, LEDGER]) await session.query(step);
    const claim = 'insert into _migrations (name, sql) values ($1, $2) on conflict do nothing returning name';
    const isOurs = (await session.query(claim, [name, sql])).rows.length > 0;
    for (current of isOurs ? bodyOf(sql) : []) {
      if (UNDOING.test(current.text)) return failure('It must not end its transaction.');
      await session.query(current.text);
    }
    current = undefined;
    await session.query('commit');
    return undefined;
  } catch (error) {
    if (!hasCode(error, 'query_failed', 'too_large')) throw error;
    const { position = 1, code } = (error.cause ?? {}) as { position?: unknown; code?: string };
    return { ...failure(error.message, Number(position)), isBlocked: code === LOCK_NOT_AVAILABLE };
  }
}
