import { setImmediate as nextTurn } from 'node:timers/promises';
import { BuildloopError, type BusMessage } from '@buildloop/core';
import type { Redis } from 'ioredis';
import type { Address } from './address.js';
import { Connection } from './connection.js';
import { type Report, unavailable } from './faults.js';
import { atMost, CLOSE_GRACE_MS } from './waiting.js';

/**
 * Messages are dropped while this many characters are unsent or unconfirmed. It is far more than a healthy connection
 * holds, and below the 32 MB at which Redis by default cuts off a subscriber.
 */
const MAX_BACKLOG = 8_000_000;

/** Messages in a row for one channel, as JSON. They travel as one JSON array. */
interface Batch {
  channel: string;
  messages: string[];
}

/** Sends what is published in one turn of the event loop in one write, in order. */
export class Publisher {
  private readonly address: Address;
  private readonly report: Report;
  private readonly connection: Connection<Redis>;
  private unsent?: { batches: Batch[]; size: number };
  private backlog = 0;
  /** Redis replies in order, so this settles last. */
  private lastSend?: Promise<void>;

  constructor(address: Address, report: Report) {
    this.address = address;
    this.report = report;
    this.connection = new Connection(address, report, (client) => client);
  }

  publish(channel: string, message: BusMessage): void {
    if (this.connection.fault || this.connection.closed) return;
    if (this.backlog >= MAX_BACKLOG) {
      this.report(unavailable(this.address, 'it is not keeping up, so messages are being dropped'));
      return;
    }
    try {
      this.add(channel, JSON.stringify(message));
    } catch (cause) {
      this.report(new BuildloopError('invalid_input', 'The bus dropped a message that is not plain JSON.', { cause }));
    }
  }

  async close(): Promise<void> {
    await atMost(CLOSE_GRACE_MS, this.lastSend);
    await this.connection.close();
  }

  private add(channel: string, json: string): void {
    const size = channel.length + json.length;
    if (!this.unsent) {
      this.unsent = { batches: [], size: 0 };
      this.lastSend = this.send(this.unsent);
    }
    const last = this.unsent.batches.at(-1);
    if (last?.channel === channel) last.messages.push(json);
    else this.unsent.batches.push({ channel, messages: [json] });
    this.unsent.size += size;
    this.backlog += size;
  }

  /** `load` goes on filling until the turn is over and the first connection has been tried. */
  private async send(load: { batches: Batch[]; size: number }): Promise<void> {
    await nextTurn();
    await this.connection.open();
    this.unsent = undefined;
    const client = this.connection.session;
    if (client) await write(client, load.batches).catch((error: unknown) => this.connection.fail(client, error));
    this.backlog -= load.size;
  }
}

async function write(client: Redis, batches: Batch[]): Promise<void> {
  const pipeline = client.pipeline();
  for (const { channel, messages } of batches) pipeline.publish(channel, `[${messages.join(',')}]`);
  for (const [error] of (await pipeline.exec()) ?? []) if (error) throw error;
}
