import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { DatabaseProvider, DatabaseSession } from '@buildloop/core';
import { z } from 'zod';
import { closed, noSuchDatabase, unavailable } from '../errors.js';
import { checked, checkNames, type DatabaseLimits, limitsShape } from '../options.js';
import { connectTo } from '../session.js';
import { Database, type DatabaseSettings } from './database.js';
import { Folders } from './folders.js';
import { ASK_FOR_PASSWORD, Refusal, WireReader } from './wire.js';

/** Options for `localDatabases()`. */
export interface LocalDatabasesOptions extends DatabaseLimits {
  /**
   * The folder in which the databases are stored. Each database has its own subfolder.
   *
   * @defaultValue `~/.buildloop/databases`
   */
  root?: string;
  /**
   * How long a database's process keeps running after its last statement, in milliseconds. The process then stops to
   * free its memory, and starts again when the database is next used.
   *
   * @defaultValue `60_000` (1 minute)
   */
  idleTimeoutMs?: number;
}

/** What a client may send, and how long it may take, before it has given its password. */
const SIGN_IN = { bytes: 10_000, ms: 10_000 };

const optionsSchema = z.strictObject({
  ...limitsShape,
  root: z
    .string()
    .min(1)
    .default(() => join(homedir(), '.buildloop', 'databases')),
  idleTimeoutMs: z.int().min(0).max(86_400_000).default(60_000),
});

/**
 * Creates a database provider that stores each app's database in a local folder and runs it with PGlite. No PostgreSQL
 * server is needed. Only one process can use the databases. For several processes, use `postgresDatabases()`.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { localDatabases } from '@buildloop/databases';
 *
 * const builder = new Orchestrator({ models, sandbox, databases: localDatabases() });
 * ```
 */
export function localDatabases(options: LocalDatabasesOptions = {}): DatabaseProvider {
  const { root, ...settings } = checked('localDatabases()', optionsSchema, options);
  return new LocalDatabases(new Folders(resolve(root)), settings);
}

/** One port on loopback serves all the databases. PGlite asks for no password, so that is done here. */
class LocalDatabases implements DatabaseProvider {
  readonly isLocal = true;
  private readonly folders: Folders;
  private readonly settings: DatabaseSettings;
  private readonly key = randomBytes(32);
  private readonly inUse = new Map<string, Database>();
  private readonly server = createServer({ noDelay: true }, (socket) => void this.accept(socket));
  /** A copy holds two databases, so two copies at once could wait for each other. */
  private lastCopy: Promise<unknown> = Promise.resolve();
  private listening?: Promise<unknown>;
  private isClosed = false;

  constructor(folders: Folders, settings: DatabaseSettings) {
    this.folders = folders;
    this.settings = settings;
  }

  open(name: string): Promise<string> {
    return this.using([name], async () => {
      if (!this.folders.has(name)) await this.database(name).create();
      return this.urlOf(name);
    });
  }

  connect(name: string): Promise<DatabaseSession> {
    return this.using([name], async () => {
      if (!this.folders.has(name)) throw noSuchDatabase(name);
      return connectTo(await this.urlOf(name));
    });
  }

  copy(from: string, to: string): Promise<void> {
    return this.using([from, to], () => {
      const replace = (): Promise<void> => this.database(to).whileStopped(() => this.folders.copy(from, to));
      const copying = this.lastCopy.then(() => (from === to ? undefined : this.database(from).whileStill(replace)));
      this.lastCopy = copying.catch(() => {});
      return copying;
    });
  }

  drop(name: string): Promise<void> {
    return this.using([name], () => this.database(name).whileStopped(() => this.folders.remove(name)));
  }

  list(prefix: string): Promise<string[]> {
    return this.using([], async () => (await this.folders.list()).filter((name) => name.startsWith(prefix)));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.listening;
    this.server.close();
    await this.lastCopy;
    await Promise.all([...this.inUse.values()].map((database) => database.close()));
  }

  private async using<T>(names: string[], work: () => Promise<T>): Promise<T> {
    if (this.isClosed) throw closed();
    checkNames(...names);
    return work().catch((error) => Promise.reject(unavailable(error)));
  }

  private database(name: string): Database {
    const forget = (): unknown => this.inUse.get(name) === database && this.inUse.delete(name);
    const database: Database = this.inUse.get(name) ?? new Database(name, this.folders, this.settings, forget);
    this.inUse.set(name, database);
    return database;
  }

  private async urlOf(name: string): Promise<string> {
    this.listening ??= once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    await this.listening;
    return `postgres://app:${this.passwordOf(name)}@127.0.0.1:${(this.server.address() as AddressInfo).port}/${name}`;
  }

  private passwordOf(name: string): string {
    return createHmac('sha256', this.key).update(name).digest('hex');
  }

  private async accept(socket: Socket): Promise<void> {
    socket.on('error', () => {});
    const deadline = setTimeout(() => socket.destroy(), SIGN_IN.ms).unref();
    try {
      const reader = new WireReader(socket);
      const name = (await reader.startup(SIGN_IN.bytes)).get('database') ?? '';
      socket.write(ASK_FOR_PASSWORD);
      const [{ body: given }, right] = [await reader.message(SIGN_IN.bytes), Buffer.from(`${this.passwordOf(name)}\0`)];
      if (given.length !== right.length || !timingSafeEqual(given, right))
        throw new Refusal('28P01', 'password authentication failed');
      clearTimeout(deadline);
      if (!this.isClosed) await this.database(name).serve(socket, reader);
    } catch (error) {
      // 58000 is a fault of the system.
      socket.write((error instanceof Refusal ? error : new Refusal('58000', (error as Error).message)).toBytes());
    }
    socket.destroySoon();
  }
}
