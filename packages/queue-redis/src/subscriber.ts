import { BuildloopError, type BusMessage } from '@buildloop/core';
import type { Redis } from 'ioredis';
import type { Address } from './address.js';
import { Connection } from './connection.js';
import type { Report } from './faults.js';
import { atMost } from './waiting.js';

/** The longest that a reader waits for a Redis that does not answer. It polls the store at about this pace anyway. */
const SUBSCRIBE_MS = 2_000;

type Listener = (message: BusMessage) => void;

interface Subscription {
  listeners: Set<Listener>;
  /** Settles when Redis has answered the latest request for it. */
  confirmed?: Promise<unknown>;
}

/** Shares one connection among all listeners, and stays on each channel for as long as it has any. */
export class Subscriber {
  private readonly report: Report;
  private readonly connection: Connection<Redis>;
  private readonly channels = new Map<string, Subscription>();

  constructor(address: Address, report: Report) {
    this.report = report;
    this.connection = new Connection(address, report, (client) => {
      client.on('message', (channel: string, payload: string) => this.deliver(channel, payload));
      for (const [channel, subscription] of this.channels)
        subscription.confirmed = this.send(client, 'subscribe', channel);
      return client;
    });
  }

  async subscribe(channel: string, listener: Listener): Promise<() => void> {
    const subscription = this.channels.get(channel) ?? {
      listeners: new Set(),
      confirmed: this.send(this.connection.session, 'subscribe', channel),
    };
    this.channels.set(channel, subscription);
    const guarded: Listener = (message) => {
      try {
        listener(message);
      } catch (cause) {
        this.report(
          new BuildloopError('internal', 'A listener on the bus threw an error. See the cause property.', { cause }),
        );
      }
    };
    subscription.listeners.add(guarded);

    const confirmed = this.connection.open().then(() => subscription.confirmed);
    await atMost(SUBSCRIBE_MS, confirmed);
    return () => {
      if (!subscription.listeners.delete(guarded) || subscription.listeners.size > 0) return;
      this.channels.delete(channel);
      void this.send(this.connection.session, 'unsubscribe', channel);
    };
  }

  close(): Promise<void> {
    this.channels.clear();
    return this.connection.close();
  }

  /** Redis takes these in order. With no connection there is nothing to do: the next one starts from `channels`. */
  private async send(client: Redis | undefined, command: 'subscribe' | 'unsubscribe', channel: string): Promise<void> {
    await client?.[command](channel).catch((error: unknown) => this.connection.fail(client, error));
  }

  private deliver(channel: string, payload: string): void {
    const messages = parse(payload);
    if (!messages) {
      const problem = `The bus ignored a message on ${channel} that it cannot read. If another program uses this channel, pass redisBus() a different prefix.`;
      this.report(new BuildloopError('invalid_input', problem));
      return;
    }
    for (const message of messages)
      for (const listener of this.channels.get(channel)?.listeners ?? []) listener(message);
  }
}

function parse(payload: string): BusMessage[] | undefined {
  try {
    const messages: unknown = JSON.parse(payload);
    return Array.isArray(messages) ? messages : undefined;
  } catch {
    return undefined;
  }
}
