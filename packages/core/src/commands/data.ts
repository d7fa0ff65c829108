import { z } from 'zod';
import { dump } from '../data/dump.js';
import { readRows } from '../data/read-rows.js';
import type { DatabaseSession } from '../ports/database.js';
import { BuildloopError } from '../protocol/errors.js';
import type { DataEnv, Rows } from '../protocol/projects.js';
import type { Engine } from './engine.js';

const MAX_ROWS = 1_000;

const exportSchema = z.strictObject({ env: z.enum(['preview', 'live']).optional() });
const querySchema = exportSchema.extend({ sql: z.string().max(100_000) });

/**
 * The methods of `builder.projects.data`, which read the database of a project's backend. Neither method needs a
 * sandbox.
 */
export class DataCommands {
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /**
   * Runs one `SELECT` statement on a backend's database, and returns up to 1,000 rows. The `env` option selects the
   * `preview` database (the default) or the `live` database. Throws `query_failed` if the statement is not a `SELECT`
   * or the database rejects it, and `not_found` if the project has no such database.
   */
  query(projectId: string, sql: string, options: { env?: DataEnv } = {}): Promise<Rows> {
    return this.engine.command('projects.data.query()', [querySchema, { ...options, sql }], () =>
      this.read(projectId, options.env, (session) => readRows(session, sql, MAX_ROWS)),
    );
  }

  /**
   * Returns the schema and all rows of a backend's database, as SQL that `psql` can load into an empty database. The
   * export includes password hashes. The `env` option selects the `preview` database (the default) or the `live`
   * database. Throws `not_found` if the project has no such database.
   */
  export(projectId: string, options: { env?: DataEnv } = {}): Promise<Uint8Array> {
    return this.engine.command('projects.data.export()', [exportSchema, options], () =>
      this.read(projectId, options.env, dump),
    );
  }

  private async read<T>(
    projectId: string,
    env: DataEnv = 'preview',
    work: (session: DatabaseSession) => Promise<T>,
  ): Promise<T> {
    const log = this.engine.logOf(projectId);
    const { databases } = this.engine.parts;
    if (databases) return databases.of(log).read(env, work);
    throw new BuildloopError(
      'not_found',
      'There is no database to read, because the orchestrator has no databases option.',
    );
  }
}
