import { BuildloopError, type RunQueue } from '@buildloop/core';
import { Consumer } from './consumer.js';
import { reporter } from './faults.js';
import { type RedisQueueOptions, settingsOf } from './options.js';
import { Producer } from './producer.js';

/**
 * A queue on Redis and BullMQ, which spreads runs over any number of processes. It connects on first use, and again
 * whenever the connection is lost. While Redis is down, `enqueue` waits five seconds and throws `queue_unavailable`.
 *
 * @param url Like `redis://user:password@host:6379/0`, or `rediss://` for TLS.
 */
export function redisQueue(url: string, options: RedisQueueOptions = {}): RunQueue {
  const settings = settingsOf('redisQueue()', url, options, ['concurrency', 'prefix', 'onError']);
  const report = reporter(settings.onError);
  const producer = new Producer(settings, report);
  const giveBack = (projectId: string): void => void producer.enqueue(projectId, { first: true }).catch(report);
  let consumer: Consumer | undefined;
  let closed: Promise<void> | undefined;

  async function shutDown(): Promise<void> {
    await consumer?.close();
    await producer.close();
  }

  return {
    enqueue: (projectId) => producer.enqueue(projectId),
    consume(work) {
      if (consumer)
        throw new BuildloopError('invalid_input', 'This queue has a worker. Give each orchestrator its own.');
      if (settings.concurrency > 0 && !closed) consumer = new Consumer({ settings, report, work, giveBack });
    },
    close() {
      closed ??= shutDown();
      return closed;
    },
  };
}
