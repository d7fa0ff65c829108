import type { Socket } from 'node:net';
import { noSuchDatabase } from '../errors.js';
import type { DatabaseLimits } from '../options.js';
import type { Folders } from './folders.js';
import { Pglite } from './pglite.js';
import { endsIdle, query, Refusal, WELCOME, type WireReader } from './wire.js';

/** Well over an upload of the server layer's largest size. */
const MAX_REQUEST_BYTES = 64_000_000;
/** A transaction keeps all other connections waiting, so it may last only this many times as long as a statement. */
const TRANSACTION_TIMES = 10;

export interface DatabaseSettings extends Required<DatabaseLimits> {
  idleTimeoutMs: number;
}

/**
 * One database. PGlite has a single session, so connections take turns at it, each for a whole transaction, and so does
 * all work on its folder. It starts when it is asked something, and stops when it is not.
 */
export class Database {
  private readonly name: string;
  private readonly folders: Folders;
  private readonly settings: DatabaseSettings;
  private readonly onUnused: () => void;
  private readonly sockets = new Set<Socket>();
  private lastTurn: Promise<unknown> = Promise.resolve();
  private turns = 0;
  private pglite?: Pglite;
  private unlock?: () => Promise<void>;
  private idleTimer?: NodeJS.Timeout;

  constructor(name: string, folders: Folders, settings: DatabaseSettings, onUnused: () => void) {
    this.name = name;
    this.folders = folders;
    this.settings = settings;
    this.onUnused = onUnused;
  }

  /** Answers a client that has given its password, until it goes. Throws a `Refusal` to tell it. */
  async serve(socket: Socket, reader: WireReader): Promise<void> {
    if (this.sockets.size >= this.settings.maxConnections)
      throw new Refusal('53300', `too many connections for database "${this.name}"`);
    this.sockets.add(socket);
    socket.write(WELCOME);
    try {
      for (let request = await reader.request(MAX_REQUEST_BYTES); request; ) {
        const first = request;
        await this.inTurn(async () => socket.destroyed || this.transact(first, socket, reader));
        request = await reader.request(MAX_REQUEST_BYTES);
      }
    } finally {
      this.sockets.delete(socket);
      // Its settings would stay in the session.
      await this.inTurn(async () => this.pglite?.ask(query('reset all'))).catch(() => {});
    }
  }

  create(): Promise<void> {
    return this.withFolder(async () => void (this.folders.has(this.name) || (await this.folders.create(this.name))));
  }

  /** Runs `work` while the folder holds all that is committed, and does not change. */
  whileStill(work: () => Promise<void>): Promise<void> {
    return this.withFolder(async () => {
      if (!this.folders.has(this.name)) throw noSuchDatabase(this.name);
      if (this.pglite?.hasStopped === false) await this.pglite.ask(query('checkpoint'));
      await work();
    });
  }

  /** Ends its connections, and runs `work` while PGlite is stopped. */
  whileStopped(work: () => Promise<void>): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    return this.withFolder(() => this.stop().then(work));
  }

  close(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    return this.inTurn(() => this.stop());
  }

  private async transact(first: Buffer, socket: Socket, reader: WireReader): Promise<void> {
    const { statementTimeoutMs } = this.settings;
    const pglite = await this.start();
    const deadline = Date.now() + statementTimeoutMs * TRANSACTION_TIMES;
    const inTime = <T>(work: Promise<T>, late: Refusal): Promise<T> =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(reject, Math.max(0, Math.min(statementTimeoutMs, deadline - Date.now())), late);
        work.then(resolve, reject).finally(() => clearTimeout(timer));
      });
    for (let request: Buffer | undefined = first; ; ) {
      const late = new Refusal('57014', 'canceling statement due to statement timeout');
      // PGlite cannot be interrupted.
      const reply: Buffer = await inTime(pglite.ask(request), late).catch((error) =>
        pglite.kill().then(() => Promise.reject(error)),
      );
      socket.write(reply);
      if (endsIdle(reply)) return;
      request = undefined;
      try {
        const idle = new Refusal('25P03', 'terminating connection due to idle-in-transaction timeout');
        request = await inTime(reader.request(MAX_REQUEST_BYTES), idle);
      } finally {
        if (!request) await pglite.ask(query('rollback'));
      }
      if (!request) return void socket.destroy();
    }
  }

  private async start(): Promise<Pglite> {
    if (this.pglite && !this.pglite.hasStopped) return this.pglite;
    await this.lock();
    if (!this.folders.has(this.name)) throw new Refusal('3D000', `database "${this.name}" does not exist`);
    this.pglite = await Pglite.start(this.folders.pathOf(this.name), 'serve');
    return this.pglite;
  }

  private async stop(): Promise<void> {
    await this.pglite?.stop();
    this.pglite = undefined;
  }

  private async lock(): Promise<void> {
    this.unlock ??= await this.folders.lock(this.name, () => {
      this.unlock = undefined;
      void this.pglite?.kill();
    });
  }

  private withFolder(work: () => Promise<void>): Promise<void> {
    return this.inTurn(() => this.lock().then(work));
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.turns++;
    clearTimeout(this.idleTimer);
    const result = this.lastTurn.then(work).finally(() => this.afterTurn());
    this.lastTurn = result.catch(() => {});
    return result;
  }

  private async afterTurn(): Promise<void> {
    if (!this.pglite) {
      await this.unlock?.();
      this.unlock = undefined;
    }
    if (--this.turns > 0) return;
    if (this.pglite) this.idleTimer = setTimeout(() => this.inTurn(() => this.stop()), this.settings.idleTimeoutMs);
    else if (this.sockets.size === 0) this.onUnused();
  }
}
