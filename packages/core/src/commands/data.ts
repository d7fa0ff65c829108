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

/** The data of projects that have a backend. Neither command needs a sandbox, and both throw `not_found` for any other project. */
export class DataCommands {
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Runs one `SELECT`, and gives up to 1,000 rows. Throws `query_failed` for any other statement, or with the database's reason. */
  query(projectId: string, sql: string, options: { env?: DataEnv } = {}): Promise<Rows> {
    return this.engine.command('projects.data.query()', [querySchema, { ...options, sql }], () =>
      this.read(projectId, options.env, (session) => readRows(session, sql, MAX_ROWS)),
    );
  }

  /** The schema and all rows, password hashes too, as SQL that `psql` can load into an empty database. */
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
    throw new BuildloopError('not_found', 'No project has data here, since the orchestrator has no databases option.');
  }
}
