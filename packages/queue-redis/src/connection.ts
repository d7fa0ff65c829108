import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildloopError } from '@buildloop/core';
import { Redis, type RedisOptions } from 'ioredis';
import type { Address } from './address.js';
import { type Report, unavailable } from './faults.js';

/** Soon enough that a restart is barely noticed, without a fleet of nodes hammering a server that is starting. */
const RECONNECT_MS = 500;
/** A server that owes a reply and says nothing for this long is taken for dead. It must outlast a blocking read. */
const SILENCE_MS = 10_000;
/** Finds a dead server on a connection that only listens, and keeps an idle one from being cut off. */
const PING_MS = 15_000;

const CLIENT_OPTIONS = {
  // A client lasts for one socket, so a command either goes out at once or fails, and none is stored or sent again.
  lazyConnect: true,
  retryStrategy: null,
  enableOfflineQueue: false,
  maintNotifications: 'disabled',
  connectTimeout: SILENCE_MS,
  socketTimeout: SILENCE_MS,
  disconnectTimeout: 0,
  // The check prints a warning if the user may not run INFO.
  enableReadyCheck: false,
} satisfies RedisOptions;

/**
 * Keeps one connection to Redis open, from first use until `close`. Each time it connects, `setUp` builds a new
 * session on a new client, so nothing depends on what an earlier connection or server held.
 */
export class Connection<Session> {
  /** Set while it is connected. */
  session?: Session;
  /** Why it was last lost or could not be made. Unset while it is connected, and during the first attempt. */
  fault?: BuildloopError;
  private readonly address: Address;
  private readonly report: Report;
  private readonly setUp: (client: Redis) => Session;
  private readonly closing = new AbortController();
  private client?: Redis;
  private running?: Promise<void>;
  private attempted?: Promise<void>;
  private readonly waiters = new Set<() => void>();

  constructor(address: Address, report: Report, setUp: (client: Redis) => Session) {
    this.address = address;
    this.report = report;
    this.setUp = setUp;
  }

  get closed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Starts it, and resolves once the first attempt to connect has succeeded or failed. */
  open(): Promise<void> {
    this.attempted ??= this.changed();
    this.running ??= this.keepOpen();
    return this.attempted;
  }

  /** Resolves when it next connects, fails or closes. */
  changed(): Promise<void> {
    return new Promise((resolve) => (this.closed ? resolve() : this.waiters.add(resolve)));
  }

  /** Starts again after a command failed: the server may have become a replica, and its name may now lead elsewhere. */
  fail(session: Session, error: unknown): void {
    if (session === this.session) this.drop(error);
  }

  /** Disconnects at once. Commands in flight reject. */
  async close(): Promise<void> {
    this.closing.abort();
    this.disconnect();
    await this.running;
  }

  private async keepOpen(): Promise<void> {
    while (!this.closed) {
      await this.connectOnce();
      await sleep(RECONNECT_MS, undefined, { signal: this.closing.signal }).catch(() => {});
    }
  }

  /** Resolves when the connection has ended. */
  private async connectOnce(): Promise<void> {
    const client = new Redis({ ...this.address, ...CLIENT_OPTIONS });
    this.client = client;
    const lose = (error: unknown): void => {
      if (this.client === client) this.drop(error);
    };
    // This covers a refused SELECT too, after which ioredis would carry on in database 0.
    client.on('error', lose);
    const ended = new Promise((resolve) => client.once('end', resolve));
    const ping = setInterval(() => this.session && client.ping().catch(() => {}), PING_MS);
    try {
      await client.connect();
      if (this.client === client) {
        this.session = this.setUp(client);
        this.fault = undefined;
        this.notify();
      }
    } catch (error) {
      lose(error);
    }
    await ended;
    clearInterval(ping);
    lose('the connection was closed');
  }

  private drop(error: unknown): void {
    this.fault = unavailable(this.address, error);
    this.disconnect();
    this.report(this.fault);
  }

  private disconnect(): void {
    if (this.client?.status !== 'end') this.client?.disconnect();
    this.client = undefined;
    this.session = undefined;
    this.notify();
  }

  private notify(): void {
    for (const wake of this.waiters) wake();
    this.waiters.clear();
  }
}
