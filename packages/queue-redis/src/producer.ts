import { BuildloopError } from '@buildloop/core';
import { type BullQueue, bullQueue } from './bull.js';
import { Connection } from './connection.js';
import { type Report, unavailable } from './faults.js';
import type { Settings } from './options.js';
import { atMost, CLOSE_GRACE_MS } from './waiting.js';

/** Long enough to ride out a restart, and short enough for a user who is waiting on `send`. */
const ENQUEUE_MS = 5_000;

/** Adds jobs, and keeps at most one waiting for each project. */
export class Producer {
  private readonly settings: Settings;
  private readonly connection: Connection<BullQueue>;
  private readonly pending = new Set<Promise<void>>();

  constructor(settings: Settings, report: Report) {
    this.settings = settings;
    this.connection = new Connection(settings.address, report, (client) => bullQueue(client, settings.prefix));
  }

  /** With `first`, the job goes to the front of the queue. */
  enqueue(projectId: string, { first = false }: { first?: boolean } = {}): Promise<void> {
    const adding = this.add(projectId, first).finally(() => this.pending.delete(adding));
    this.pending.add(adding);
    return adding;
  }

  async close(): Promise<void> {
    await atMost(CLOSE_GRACE_MS, Promise.allSettled(this.pending));
    await this.connection.close();
  }

  private async add(projectId: string, lifo: boolean): Promise<void> {
    const { connection } = this;
    const deadline = performance.now() + ENQUEUE_MS;
    let added = false;

    async function attempt(queue: BullQueue): Promise<void> {
      try {
        added = await addOnce(queue, projectId, lifo);
      } catch (error) {
        connection.fail(queue, error);
      }
    }

    void connection.open();
    while (!added) {
      const { session, fault, closed } = connection;
      const left = deadline - performance.now();
      if (closed) throw new BuildloopError('closed', 'The queue is closed. Create another.');
      if (left <= 0 || fault?.retryable === false)
        throw fault ?? unavailable(this.settings.address, 'it does not answer');
      await atMost(left, session ? attempt(session) : connection.changed());
    }
  }
}

/** Resolves with `false` if it found the project's place held by a job that could never start, and cleared it. */
async function addOnce(queue: BullQueue, projectId: string, lifo: boolean): Promise<boolean> {
  // The key has no expiry: it goes in the step that removes its job, and BullMQ ignores one whose job is gone.
  const job = await queue.add('run', { projectId }, { deduplication: { id: projectId }, lifo });
  // A job that is in no list but still holds the key has had its list evicted or deleted.
  const isStranded = (await job.getState()) === 'unknown' && (await job.removeDeduplicationKey());
  if (isStranded) await job.remove();
  return !isStranded;
}
