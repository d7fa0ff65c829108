import type { EventBus } from '@buildloop/core';
import { reporter } from './faults.js';
import { type RedisBusOptions, settingsOf } from './options.js';
import { Publisher } from './publisher.js';
import { Subscriber } from './subscriber.js';

/**
 * A bus on Redis pub/sub, which carries a run's deltas to readers in any process. It connects on first use, and again
 * whenever the connection is lost. While Redis is down it drops messages, and readers poll the store.
 *
 * @param url Like `redis://user:password@host:6379/0`, or `rediss://` for TLS.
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
