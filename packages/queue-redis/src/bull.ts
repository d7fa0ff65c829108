import { createRedisBackend, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';

const QUEUE_NAME = 'runs';
/** Nothing reads BullMQ's stream of events, but it cannot be turned off. */
const MAX_EVENTS = 100;
/** A job is held only for the round trip that removes it. If its worker dies just then, it waits again after this. */
const LOCK_MS = 3_000;
/** The least time between two searches for such jobs, across all workers. */
const STALLED_CHECK_MS = 1_000;

interface JobData {
  /** Absent if Redis has evicted the job's data. */
  projectId?: string;
}

export type BullQueue = Queue<JobData>;
export type BullWorker = Worker<JobData>;

/** BullMQ's version check prints warnings. */
const sharedOptions = (connection: Redis, prefix: string) => ({ connection, prefix, skipVersionCheck: true });
/** BullMQ repeats the client's errors, which the connection has already received, and prints those that nobody listens for. */
const ignore = (): void => {};

/** It holds no timer or socket of its own, so it needs no closing. */
export function bullQueue(client: Redis, prefix: string): BullQueue {
  return new Queue<JobData>(QUEUE_NAME, {
    ...sharedOptions(client, prefix),
    streams: { events: { maxLen: MAX_EVENTS } },
  }).on('error', ignore);
}

/**
 * A worker for fetching jobs by hand, which needs no closing either. BullMQ's own loop is not used: while Redis is
 * down, its `close` can hang, and its retries leave timers that keep the process alive.
 */
export function bullWorker(client: Redis, prefix: string): BullWorker {
  return new Worker<JobData>(
    QUEUE_NAME,
    null,
    {
      ...sharedOptions(client, prefix),
      autorun: false,
      lockDuration: LOCK_MS,
      stalledInterval: STALLED_CHECK_MS,
      // Not an option of the job, which Redis may evict: a finished job that stayed would hold its project's place.
      removeOnComplete: { count: 0 },
    },
    // Without the second connection that the loop would block on.
    (name, options) => createRedisBackend(name, options),
  ).on('error', ignore);
}
