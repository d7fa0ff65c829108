import type { BuildloopError, BusMessage, EventBus } from '@buildloop/core';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { startRedis } from '../../../test/support/redis.js';
import { type RedisBusOptions, type RedisQueueOptions, redisBus, redisQueue } from '../src/index.js';

/** A server for this test alone. */
export async function ownRedis(...settings: Parameters<typeof startRedis>) {
  const redis = await startRedis(...settings);
  onTestFinished(redis.stop);
  return redis;
}

/** Runs one command on a connection of its own. */
export async function command(url: string, name: string, ...args: (string | number)[]) {
  const client = new Redis(url, { retryStrategy: null });
  return client.call(name, ...args).finally(() => client.disconnect());
}

export function openQueue(url: string, options: RedisQueueOptions = {}) {
  const errors: BuildloopError[] = [];
  const queue = redisQueue(url, { onError: (error) => errors.push(error), ...options });
  const started: string[] = [];
  const finishers: (() => void)[] = [];
  onTestFinished(() => {
    const closed = queue.close();
    for (const finish of finishers) finish();
    return closed;
  });
  return {
    queue,
    errors,
    started,
    /** With `hold`, each job runs until `finishOne` reaches it. */
    consume: ({ hold = false } = {}) =>
      queue.consume(async (projectId) => {
        started.push(projectId);
        if (hold) await new Promise<void>((resolve) => finishers.push(resolve));
      }),
    finishOne: () => finishers.shift()?.(),
  };
}

export function openBus(url: string, options: RedisBusOptions = {}) {
  const errors: BuildloopError[] = [];
  const bus = redisBus(url, { onError: (error) => errors.push(error), ...options });
  onTestFinished(() => bus.close());
  return { bus, errors };
}

export const appended = (seq: number): BusMessage => ({ kind: 'appended', seq });

/** Lists the `seq` of each message received. */
export async function listen(bus: EventBus, projectId = 'a') {
  const received: number[] = [];
  const unsubscribe = await bus.subscribe(projectId, (message) => received.push(message.seq));
  return { received, unsubscribe };
}
