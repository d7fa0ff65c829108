import { BuildloopError, type RunQueue } from '@buildloop/core';
import { Consumer } from './consumer.js';
import { reporter } from './faults.js';
import { type RedisQueueOptions, settingsOf } from './options.js';
import { Producer } from './producer.js';

/**
 * Creates a run queue on Redis and BullMQ, which distributes runs over any number of processes. The queue connects on
 * first use, and reconnects if the connection is lost. While Redis is down, `enqueue` waits 5 seconds and then throws
 * `queue_unavailable`.
 *
 * @param url A URL like `redis://user:password@host:6379/0`. Use `rediss://` for TLS.
 * @throws `invalid_input` if the URL or an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { redisBus, redisQueue } from '@buildloop/queue-redis';
 * import { postgresStore } from '@buildloop/store-sql';
 *
 * const url = 'redis://127.0.0.1:6379';
 * const store = postgresStore('postgres://user:secret@db.example.com/buildloop');
 * const builder = new Orchestrator({ models, sandbox, store, bus: redisBus(url), queue: redisQueue(url) });
 * ```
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
        throw new BuildloopError(
          'invalid_input',
          'This queue already has a worker. Create a separate redisQueue() for each orchestrator.',
        );
      if (settings.concurrency > 0 && !closed) consumer = new Consumer({ settings, report, work, giveBack });
    },
    close() {
      closed ??= shutDown();
      return closed;
    },
  };
}
