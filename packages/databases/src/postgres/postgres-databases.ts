import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BuildloopError, type DatabaseProvider, type DatabaseSession } from '@buildloop/core';
import { z } from 'zod';
import { closed, noSuchDatabase, unavailable } from '../errors.js';
import { checked, checkNames, type DatabaseLimits, limitsShape } from '../options.js';
import { connectTo, inSession } from '../session.js';
import { assertAsksForPasswords, closeOtherDatabases, endLongStatements, PREFIX } from './guards.js';

/** Options for `postgresDatabases()`. */
export interface PostgresDatabasesOptions extends DatabaseLimits {
  /**
   * The `host:port` at which sandboxes reach the PostgreSQL server. Set this if sandboxes need a different address than
   * your own process does.
   *
   * @defaultValue The host and port of the admin URL
   */
  appHost?: string;
}

/** "blda" in ASCII, to keep clear of the host's own advisory locks. */
const LOCK_CLASS = 0x626c6461;
const EVICT_EVERY_MS = 20;
/** By default, enough for the old and the new server of a site on seven nodes, and for the engine. */
const LIVE_TIMES = 4;
const WHEN_FULL = { code: '53300', everyMs: 50, forMs: 10_000 };
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;
const URL_SHAPE = /^postgres(?:ql)?:\/\/[^:/?#]+:[^/?#]+@[^/?#]+(?:\/[^@?#]*)?(?:\?[^#]*)?$/;
const ADVICE = 'Check that PostgreSQL is up, and that the admin role has CREATEDB and CREATEROLE.';

const optionsSchema = z.strictObject({
  ...limitsShape,
  appHost: z
    .string()
    .regex(/^(?:[\w.-]+|\[[\da-f:]+\]):\d+$/i, 'must be like db.example.com:5432')
    .optional(),
});

/**
 * Creates a database provider that gives each app its own database and role on a PostgreSQL server. Any number of
 * machines can share the server. The provider connects on first use.
 *
 * @param adminUrl A URL like `postgres://user:password@host/database`, with the password percent-encoded. The user must
 * have the `CREATEDB` and `CREATEROLE` privileges.
 * @throws `invalid_input` if the URL or an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { postgresDatabases } from '@buildloop/databases';
 *
 * const databases = postgresDatabases('postgres://admin:secret@db.example.com/postgres');
 * const builder = new Orchestrator({ models, sandbox, databases });
 * ```
 */
export function postgresDatabases(adminUrl: string, options: PostgresDatabasesOptions = {}): DatabaseProvider {
  if (!URL_SHAPE.test(adminUrl) || !URL.canParse(adminUrl)) {
    const message =
      'postgresDatabases needs a URL like postgres://user:password@host/database, with the password percent-encoded.';
    throw new BuildloopError('invalid_input', message);
  }
  return new PostgresDatabases(new URL(adminUrl), checked('postgresDatabases()', optionsSchema, options));
}

/** A database and its role have one name. The admin owns the database, so the role cannot open it to others, or drop it. */
class PostgresDatabases implements DatabaseProvider {
  readonly isLocal: boolean;
  private readonly admin: URL;
  private readonly appHost: string;
  private readonly limits: Required<DatabaseLimits>;
  private watchdog?: NodeJS.Timeout;
  private isClosed = false;

  constructor(admin: URL, { appHost = admin.host, ...limits }: z.output<typeof optionsSchema>) {
    const { hostname, port } = new URL(`postgres://${appHost}`);
    this.admin = admin;
    this.isLocal = LOOPBACK.test(hostname);
    this.appHost = this.isLocal ? `127.0.0.1:${port || 5432}` : appHost;
    this.limits = limits;
  }

  async open(name: string, { isLive = false } = {}): Promise<string> {
    await this.locking([name], async (admin) => {
      const id = PREFIX + name;
      if (!(await exists(admin, id))) await this.make(admin, id, 'template0');
      await this.setUpRole(admin, id, isLive);
    });
    const url = this.urlOf(PREFIX + name);
    url.host = this.appHost;
    // The rest may name the host's own files.
    url.search = url.searchParams.has('sslmode') ? `sslmode=${url.searchParams.get('sslmode')}` : '';
    return url.href;
  }

  async connect(name: string): Promise<DatabaseSession> {
    const { href } = this.urlOf(PREFIX + name);
    checkNames(name);
    this.watch();
    return connectTo(href).catch(async () => {
      if (!(await this.list(name)).includes(name)) throw noSuchDatabase(name);
      // The admin's password has changed, or the app has changed its own.
      await this.locking([name], (admin) => this.setPassword(admin, PREFIX + name));
      return connectWhenFree(href);
    });
  }

  copy(from: string, to: string): Promise<void> {
    return this.locking([from, to], async (admin) => {
      if (!(await exists(admin, PREFIX + from))) throw noSuchDatabase(from);
      await this.make(admin, PREFIX + to, PREFIX + from);
    });
  }

  drop(name: string): Promise<void> {
    return this.locking([name], async (admin) => {
      const id = PREFIX + name;
      for (const each of [id, ...Object.values(sparesOf(id))]) await dropDatabase(admin, each);
      // A copy may still name the role, as in a policy. It then stays, with no database to enter.
      await admin.query(`drop role if exists ${id}`).catch(() => {});
    });
  }

  async list(prefix: string): Promise<string[]> {
    const sql = 'select datname from pg_database where starts_with(datname, $1)';
    const { rows } = await this.asAdmin((admin) => admin.query(sql, [PREFIX + prefix]));
    return rows.map(({ datname }) => String(datname).slice(PREFIX.length)).filter((name) => !name.includes('$'));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.watchdog);
  }

  /** It is made under another name, so a crash leaves the old one or the new one, and never half of either. */
  private async make(admin: DatabaseSession, id: string, template: string): Promise<void> {
    const { next, old } = sparesOf(id);
    for (const spare of [next, old]) await dropDatabase(admin, spare);
    await this.setUpRole(admin, id);
    await assertAsksForPasswords(this.urlOf(id), this.admin.pathname);
    const isCopy = template.startsWith(PREFIX);
    const create = `create database ${next} template ${template} allow_connections false${isCopy ? '' : " encoding 'UTF8'"}`;
    await (isCopy ? this.evicting(template, "state = 'idle'", admin.query(create)) : admin.query(create));
    await admin.query(`revoke all on database ${next} from public`);
    await admin.query(`grant connect, create, temporary on database ${next} to ${id}`);
    await admin.query(`alter database ${next} allow_connections true`);
    await inSession(Object.assign(new URL(this.admin), { pathname: next }).href, async (inside) => {
      await inside.query(`grant all on schema public to ${id}`);
      if (isCopy) await inside.query(`reassign owned by ${template} to ${id}`);
      if (isCopy) await inside.query(`revoke all on schema public from ${template}`);
    });
    await closeOtherDatabases(admin);

    const isReplacing = await exists(admin, id);
    await admin.query('begin');
    if (isReplacing) await this.evicting(id, 'true', admin.query(`alter database ${id} rename to ${old}`));
    await admin.query(`alter database ${next} rename to ${id}`);
    await admin.query('commit');
    await dropDatabase(admin, old);
  }

  private async setUpRole(admin: DatabaseSession, id: string, isLive = false): Promise<void> {
    const { maxConnections, statementTimeoutMs } = this.limits;
    const { rows } = await admin.query('select from pg_roles where rolname = $1', [id]);
    // An admin who is no superuser must be a member, to end its connections and to give its tables to a copy's role.
    if (rows.length === 0) await admin.query(`create role ${id} role current_user`);
    await admin.query(`alter role ${id} login connection limit ${maxConnections * (isLive ? LIVE_TIMES : 1)}`);
    await this.setPassword(admin, id);
    for (const setting of ['statement_timeout', 'idle_in_transaction_session_timeout'])
      await admin.query(`alter role ${id} set ${setting} = ${statementTimeoutMs}`);
  }

  private async setPassword(admin: DatabaseSession, id: string): Promise<void> {
    await admin.query(`alter role ${id} password '${this.urlOf(id).password}'`);
  }

  /** PostgreSQL copies or renames a database only when nobody is in it. It keeps newcomers waiting, and waits 5 seconds itself. */
  private async evicting(id: string, condition: string, work: Promise<unknown>): Promise<void> {
    let isDone = false;
    const done = work.finally(() => {
      isDone = true;
    });
    const evict = async (admin: DatabaseSession): Promise<void> => {
      const sql = `select pg_terminate_backend(pid) from pg_stat_activity where datname = $1 and usename = $1 and ${condition}`;
      for (; !isDone; await sleep(EVICT_EVERY_MS)) await admin.query(sql, [id]);
    };
    await Promise.all([done, this.asAdmin(evict)]);
  }

  /** Each machine derives the same password, so none is stored. */
  private urlOf(id: string): URL {
    const password = createHmac('sha256', this.admin.password).update(id).digest('hex');
    return Object.assign(new URL(this.admin), { username: id, password, pathname: id });
  }

  private async locking(names: string[], work: (admin: DatabaseSession) => Promise<void>): Promise<void> {
    checkNames(...names);
    await this.asAdmin(async (admin) => {
      for (const name of names.toSorted())
        await admin.query('select pg_advisory_lock($1, hashtext($2))', [LOCK_CLASS, name]);
      await work(admin);
    });
  }

  private async asAdmin<T>(work: (admin: DatabaseSession) => Promise<T>): Promise<T> {
    this.watch();
    return inSession(this.admin.href, work).catch((error: BuildloopError) => {
      throw error.cause ? unavailable(error.cause, ADVICE) : error;
    });
  }

  private watch(): void {
    if (this.isClosed) throw closed();
    const { statementTimeoutMs } = this.limits;
    const round = (): unknown => this.asAdmin((admin) => endLongStatements(admin, statementTimeoutMs)).catch(() => {});
    this.watchdog ??= setInterval(round, Math.max(1_000, statementTimeoutMs / 2)).unref();
  }
}

/** An app's servers may hold all of its connections for a moment. */
async function connectWhenFree(url: string): Promise<DatabaseSession> {
  for (const deadline = Date.now() + WHEN_FULL.forMs; ; await sleep(WHEN_FULL.everyMs)) {
    try {
      return await connectTo(url);
    } catch (error) {
      if (((error as Error).cause as { code?: string })?.code !== WHEN_FULL.code || Date.now() > deadline) throw error;
    }
  }
}

function sparesOf(id: string): { next: string; old: string } {
  return { next: `${id}$n`, old: `${id}$o` };
}

async function exists(admin: DatabaseSession, id: string): Promise<boolean> {
  return (await admin.query('select from pg_database where datname = $1', [id])).rows.length > 0;
}

async function dropDatabase(admin: DatabaseSession, id: string): Promise<void> {
  if (await exists(admin, id)) await admin.query(`drop database ${id} with (force)`);
}
