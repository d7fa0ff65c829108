import type { EventBus } from '@buildloop/core';
import { reporter } from './faults.js';
import { type RedisBusOptions, settingsOf } from './options.js';
import { Publisher } from './publisher.js';
import { Subscriber } from './subscriber.js';

/**
 * Creates an event bus on Redis pub/sub, which delivers a run's deltas to readers in any process. The bus connects on
 * first use, and reconnects if the connection is lost. While Redis is down, the bus drops messages and readers poll the
 * store for entries.
 *
 * @param url A URL like `redis://user:password@host:6379/0`. Use `rediss://` for TLS.
 * @throws `invalid_input` if the URL or an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { redisBus } from '@buildloop/queue-redis';
 * import { postgresStore } from '@buildloop/store-sql';
 *
 * const store = postgresStore('postgres://user:secret@db.example.com/buildloop');
 * const builder = new Orchestrator({ models, sandbox, store, bus: redisBus('redis://127.0.0.1:6379') });
 * ```
 */
export function redisBus(url: string, options: RedisBusOptions = {}): EventBus {
  const { address, prefix, onError } = settingsOf('redisBus()', url, options, ['prefix', 'onError']);
  const report = reporter(onError);
  const publisher = new Publisher(address, report);
  const subscriber = new Subscriber(address, report);
  // All databases share one set of channels. A prefix holds no slash, so no project's id can pass for part of another.
  const channelOf = (projectId: string): string => `${prefix}:bus/${address.db}/${projectId}`;

  return {
    publish: (projectId, message) => publisher.publish(channelOf(projectId), message),
    subscribe: (projectId, listener) => subscriber.subscribe(channelOf(projectId), listener),
    async close() {
      await Promise.all([publisher.close(), subscriber.close()]);
    },
  };
}
