import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { withDeadline } from '../async/abort.js';
import { fetchText } from '../checks/fetch-text.js';
import { lacksDatabases } from '../data/app-databases.js';
import type { ProjectData, Schema } from '../data/project-data.js';
import { readRows } from '../data/read-rows.js';
import type { Tree } from '../log/checkpoints.js';
import type { AppAddress } from '../ports/app-browser.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import type { SpawnOptions } from '../ports/sandbox.js';
import type { Workspace } from '../ports/workspace.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Rows } from '../protocol/projects.js';
import { Secrets } from '../secrets/secrets.js';
import {
  CONTROL_PATH,
  COPY_MARK,
  controlKey,
  FREE_TEST_ADDRESSES,
  type ServerReport,
} from '../stacks/vite/backend/control.js';

const ORDER_TIMEOUT_MS = 120_000;
const URL_WITH_KEY = /postgres(?:ql)?:\/\/[\w%-]+:[\w%-]{16}[^\s"'\\]*/g;
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** The app's own code runs where this is made. */
const reportSchema: z.ZodType<ServerReport> = z.object({
  faults: z.array(
    z.object({
      kind: z.enum(['error', 'refusal', 'outage', 'unwritten']),
      message: z.string(),
      path: z.string().optional(),
      line: z.int().optional(),
    }),
  ),
  exposures: z.array(
    z.object({
      read: z.string(),
      write: z.string(),
      flags: z.string(),
      to: z.enum(['stranger', 'new user']),
      values: z.array(z.string()),
      wasSeenInFlow: z.boolean(),
    }),
  ),
  lacksNewUser: z.boolean().optional(),
});

/** The app on a throwaway copy of its data. */
export interface DataCopy {
  address: AppAddress;
  /** Drops the copy, and gives what the server met. `probe` looks for exposures first. A second call does nothing more. */
  close(options?: { probe: boolean }): Promise<ServerReport>;
}

interface BackendOptions {
  /** Absent with no `databases` option, and in the warm pool. */
  data(): ProjectData | undefined;
  /** The sandbox's files, as of the last look. */
  tree: Tree;
  workspace(): Workspace;
  onError(error: unknown): void;
}

/** An open project's database, and the server that the dev server runs on it. */
export class Backend {
  /** As of the last `ensure`. */
  schema: Schema = { ahead: [] };
  /** Set if the last `ensure` could not reach the database. */
  outage?: BuildloopError;
  private readonly options: BackendOptions;
  private url?: string;
  private secrets = new Secrets();

  constructor(options: BackendOptions) {
    this.options = options;
  }

  /** Whether the project's files have one. */
  get exists(): boolean {
    return this.options.tree.has(FIRST_MIGRATION);
  }

  /** Only the dev server gets the database's URL. The model's commands could change the user's data with it. */
  get forServer(): Pick<SpawnOptions, 'env' | 'hostPort'> {
    if (!this.exists) return {};
    // It is set even when empty, so that a dev server from before the backend is not taken for this one.
    const env = { DATABASE_URL: this.url ?? '' };
    return this.url && this.options.data()?.databases.isLocal
      ? { env, hostPort: Number(new URL(this.url).port) }
      : { env };
  }

  mask(text: string): string {
    // A copy has a password of its own.
    return this.url ? this.secrets.mask(text).replace(URL_WITH_KEY, '[secret:DATABASE_URL]') : text;
  }

  /** Opens the database, and applies new migrations. With `retry`, one that has failed is tried again. */
  async ensure({ retry }: { retry: boolean }): Promise<void> {
    const data = this.options.data();
    this.outage = undefined;
    this.schema = { ahead: [] };
    if (!data || !this.exists) return;
    try {
      if (retry) data.forgetFailure();
      if (!this.url) {
        this.url = await data.open();
        this.secrets = new Secrets({ DATABASE_URL: this.url, DATABASE_PASSWORD: new URL(this.url).password });
      }
      this.schema = await data.migrate(new Map(this.options.tree));
    } catch (error) {
      if (!hasCode(error, 'database_unavailable')) throw error;
      this.outage = error;
      this.options.onError(error);
    }
  }

  async query(sql: string, maxRows: number): Promise<Rows> {
    if (!this.exists) throw new BuildloopError('not_found', 'The app has no backend, and so no database.');
    return this.data().read('preview', (session) => readRows(session, sql, maxRows));
  }

  /** Gives what keeps the server's code from loading. */
  async load(signal: AbortSignal): Promise<ServerReport['faults']> {
    return (await this.order({ order: 'load' }, await this.data().name(), signal)).faults;
  }

  async openCopy(preview: AppAddress, signal: AbortSignal): Promise<DataCopy> {
    const data = this.data();
    const { name, url } = await data.copy();
    const id = randomBytes(16).toString('hex');
    const drop = (): Promise<void> => data.databases.drop(name).catch(this.options.onError);
    // It is not the caller's to abort, or the server would be left running.
    const end = (order: string): Promise<ServerReport> =>
      this.order({ order, id }, name, new AbortController().signal).finally(drop);
    const start = async (): Promise<unknown> => {
      await data
        .inSession(name, (session) => session.query(FREE_TEST_ADDRESSES))
        .catch((error) => hasCode(error, 'query_failed') || Promise.reject(error));
      return this.order({ order: 'open', id, url }, name, signal);
    };
    await start().catch(async (error: unknown) => {
      await end('close').catch(() => {});
      throw error;
    });
    let closing: Promise<ServerReport> | undefined;
    return {
      address: {
        ...preview,
        isCopy: true,
        headers: { ...preview.headers, 'user-agent': `${BROWSER} ${COPY_MARK}${id}` },
      },
      close(options) {
        closing ??= end(options?.probe ? 'probe' : 'close');
        return closing;
      },
    };
  }

  private data(): ProjectData {
    const data = this.options.data();
    if (data) return data;
    throw lacksDatabases();
  }

  /** Throws `database_unavailable` if the faults that it reports may be the database's. */
  private async order(fields: Record<string, string>, database: string, cancelled: AbortSignal): Promise<ServerReport> {
    if (!this.url) throw this.outage ?? new Error('The database has not been opened.');
    const { signal, release } = withDeadline(cancelled, ORDER_TIMEOUT_MS);
    const path = `${CONTROL_PATH}?${new URLSearchParams({ ...fields, key: controlKey(this.url) })}`;
    const reply = await fetchText({ workspace: this.options.workspace(), signal }, path)
      // The error would quote the path, with its keys.
      .catch((error: unknown) =>
        hasCode(error, 'sandbox_lost') || cancelled.aborted ? Promise.reject(error) : undefined,
      )
      .finally(release);
    if (reply?.status !== 200 || reply.type !== 'application/json')
      throw new Error('The dev server did not answer for the backend, as when it has just restarted. Try again.');
    const report = reportSchema.parse(JSON.parse(reply.text));
    if (report.faults.some(({ kind }) => kind === 'error'))
      await this.data().inSession(database, (session) => session.query('select'));
    const outage = report.faults.find(({ kind }) => kind === 'outage');
    if (!outage) return report;
    const message = `The sandbox cannot reach the app's database. ${this.mask(outage.message)}`;
    throw new BuildloopError('database_unavailable', message, { retryable: true });
  }
}
