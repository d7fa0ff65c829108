export { redisBus } from './bus.js';
export type { RedisBusOptions, RedisQueueOptions } from './options.js';
export { redisQueue } from './queue.js';
