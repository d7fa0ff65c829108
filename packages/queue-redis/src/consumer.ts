import { randomUUID } from 'node:crypto';
import { BuildloopError } from '@buildloop/core';
import type { Redis } from 'ioredis';
import { type BullWorker, bullWorker } from './bull.js';
import { Connection } from './connection.js';
import type { Report } from './faults.js';
import type { Settings } from './options.js';
import { atMost, CLOSE_GRACE_MS } from './waiting.js';

/** An idle worker looks at the queue this often even if nothing wakes it: a worker that left may have had the signal. */
const BLOCK_SECONDS = 2;

interface Session {
  client: Redis;
  bull: BullWorker;
}

export interface ConsumerOptions {
  settings: Settings;
  report: Report;
  work(projectId: string): Promise<void>;
  /** Takes a job that was removed from Redis just as the consumer closed. */
  giveBack(projectId: string): void;
}

/**
 * Takes jobs one by one while it has room, and removes each from Redis before it starts. So a job in progress needs
 * nothing of Redis, a killed worker leaves nothing there, and an enqueue can merge only with a job that has yet to start.
 */
export class Consumer {
  private readonly options: ConsumerOptions;
  private readonly connection: Connection<Session>;
  private readonly running = new Set<Promise<void>>();
  private taking?: Promise<boolean>;
  private onRoom?: () => void;
  private stopped = false;

  constructor(options: ConsumerOptions) {
    const { address, prefix } = options.settings;
    this.options = options;
    this.connection = new Connection(address, options.report, (client) => ({
      client,
      bull: bullWorker(client, prefix),
    }));
    void this.takeJobs();
  }

  async close(): Promise<void> {
    this.stopped = true;
    await atMost(CLOSE_GRACE_MS, this.taking);
    await this.connection.close();
    await Promise.all(this.running);
  }

  private async takeJobs(): Promise<void> {
    await this.connection.open();
    while (!this.stopped) {
      const { session } = this.connection;
      if (!session) await this.connection.changed();
      else if (this.running.size >= this.options.settings.concurrency) await this.room();
      else await this.takeOrWait(session).catch((error: unknown) => this.connection.fail(session, error));
    }
  }

  private room(): Promise<void> {
    return new Promise((resolve) => {
      this.onRoom = resolve;
    });
  }

  private async takeOrWait({ client, bull }: Session): Promise<void> {
    this.taking = this.take(bull);
    // BullMQ adds to this key to wake one worker.
    if (!(await this.taking) && !this.stopped) await client.bzpopmin(bull.toKey('marker'), BLOCK_SECONDS);
  }

  /** Resolves with whether there was a job. */
  private async take(bull: BullWorker): Promise<boolean> {
    await bull.getBackend().moveStalledJobsToWait();
    if (this.stopped) return false;
    const token = randomUUID();
    const job = await bull.getNextJob(token, { block: false });
    if (!job) return false;
    try {
      await job.moveToCompleted(null, token, false);
    } finally {
      // After a failure too: the job may be gone, and if it is not, a second call is harmless.
      if (job.data.projectId !== undefined) this.start(job.data.projectId);
    }
    return true;
  }

  private start(projectId: string): void {
    const { work, report, giveBack } = this.options;
    if (this.stopped) {
      giveBack(projectId);
      return;
    }
    const job = new Promise<void>((resolve) => resolve(work(projectId)))
      .catch((cause) =>
        report(new BuildloopError('internal', "The queue's worker threw an error. See the cause property.", { cause })),
      )
      .finally(() => {
        this.running.delete(job);
        this.onRoom?.();
      });
    this.running.add(job);
  }
}
