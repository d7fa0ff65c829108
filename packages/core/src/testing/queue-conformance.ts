import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunQueue } from '../ports/queue.js';
import {
  type MessagingChecks,
  type MessagingConformanceOptions,
  messagingCases,
  ODD_IDS,
} from './messaging-conformance.js';
import type { ConformanceCase } from './store-conformance.js';
import { eventually, times } from './store-conformance-fixtures.js';

/** How long a faulty queue gets to do what it must not. A slow machine can only hide a fault, never invent one. */
const CHANCE_MS = 100;

/** Consumes the queue, and lists the jobs as they start. */
function record(queue: RunQueue, work?: (projectId: string) => Promise<void>): string[] {
  const started: string[] = [];
  queue.consume(async (projectId) => {
    started.push(projectId);
    await work?.(projectId);
  });
  return started;
}

const count = (started: string[], length: number) => eventually(`${length} jobs`, async () => started.length >= length);

/** Runs `during` while a job of project `a` is in progress, and gives the list of jobs that start. */
async function whileRunning(queue: RunQueue, during: () => Promise<void>): Promise<string[]> {
  let finish = () => {};
  const held = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const started = record(queue, () => held);
  try {
    let queued = false;
    const enqueuing = queue.enqueue('a').finally(() => {
      queued = true;
    });
    await Promise.all([enqueuing, eventually('enqueue to resolve while its job runs', async () => queued)]);
    await count(started, 1);
    await during();
  } finally {
    finish();
  }
  return started;
}

const alone: MessagingChecks<RunQueue> = {
  async 'starts jobs in the order queued, with those from before there was a worker'(open) {
    const queue = await open();
    const ids = times(40, (index) => `project-${index}`);
    for (const id of ids.slice(0, 20)) await queue.enqueue(id);
    const started = record(queue);
    for (const id of ids.slice(20)) await queue.enqueue(id);
    await count(started, ids.length);
    assert.deepEqual(started, ids);
  },

  async 'keeps odd project ids exact and apart'(open) {
    const queue = await open();
    for (const id of [...ODD_IDS, 'last']) await queue.enqueue(id);
    const started = record(queue);
    await eventually('the last job', async () => started.includes('last'));
    assert.deepEqual(started, [...ODD_IDS, 'last']);
  },

  async 'runs a project again after its job has finished'(open) {
    const queue = await open();
    const started = record(queue);
    for (let round = 1; round <= 10; round++) {
      await queue.enqueue('a');
      await count(started, round);
    }
  },

  async 'runs a project again that is queued while its job runs'(open) {
    const queue = await open();
    await count(await whileRunning(queue, () => queue.enqueue('a')), 2);
  },

  async 'runs a project again that is queued just as its job starts'(open) {
    const queue = await open();
    const started = record(queue);
    for (let round = 0; round < 60; round++) {
      // Each round's last enqueue meets the first one's job at another point on its way to the worker.
      for (let extra = 0; extra <= round % 6; extra++) await queue.enqueue('a');
      const before = started.length;
      await queue.enqueue('a');
      await count(started, before + 1);
    }
  },

  async 'waits in each call of close for a job in progress, which may still enqueue'(open) {
    const queue = await open();
    const closing: Promise<void>[] = [];
    await whileRunning(queue, async () => {
      closing.push(queue.close(), queue.close());
      const closedEarly = Promise.race(closing).then(() => true);
      assert.equal(await Promise.race([closedEarly, sleep(CHANCE_MS, false)]), false, 'close did not wait.');
      await queue.enqueue('b');
    });
    await Promise.all(closing);
  },

  async 'starts no job once close is called'(open) {
    const queue = await open();
    const started = await whileRunning(queue, async () => {
      void queue.close();
      await queue.enqueue('b');
      await sleep(CHANCE_MS);
    });
    await queue.close();
    assert.deepEqual(started, ['a']);
  },

  async 'closes when it was never used'(open) {
    await (await open()).close();
  },
};

const together: MessagingChecks<RunQueue> = {
  async 'keeps a job for another instance after the one that queued it has closed'(open) {
    const [producer, consumer] = [await open(), await open()];
    await producer.enqueue('a');
    await producer.close();
    const started = record(consumer);
    await count(started, 1);
    assert.deepEqual(started, ['a']);
  },

  async 'gives each job to one of two workers'(open) {
    const [one, two] = [await open(), await open()];
    const started: string[] = [];
    for (const queue of [one, two]) record(queue, async (id) => void started.push(id));
    const ids = times(60, String);
    await Promise.all(ids.map((id, index) => (index % 2 ? one : two).enqueue(id)));
    await eventually('every job', async () => new Set(started).size === ids.length);
    await Promise.all([one.close(), two.close()]);
    assert.deepEqual(started.toSorted(), ids.toSorted());
  },

  async 'runs a project again that another instance queues while its job runs'(open) {
    const [producer, consumer] = [await open(), await open()];
    await count(await whileRunning(consumer, () => producer.enqueue('a')), 2);
  },

  async 'leaves to the next worker every job that a closing one has not started'(open) {
    const producer = await open();
    const ids = times(30, String);
    for (const id of ids) await producer.enqueue(id);
    const started: string[] = [];
    // Each closes while it is fetching its next job.
    for (let round = 0; round < 5 && started.length < ids.length; round++) {
      const leaving = await open();
      const own = record(leaving, async (id) => {
        started.push(id);
        await sleep(0);
        void leaving.close();
      });
      await count(own, 1);
      await leaving.close();
    }
    record(producer, async (id) => void started.push(id));
    await eventually('every job', async () => new Set(started).size === ids.length);
  },
};

/**
 * Returns the test cases that every `RunQueue` must pass, for use with any test runner. Each case calls `createQueue`
 * with a unique name, which you can use as a key prefix, and closes the queue afterwards. The queue for a new name must
 * be empty. The cases need real timers.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import { memoryQueue } from '@buildloop/core';
 * import { queueConformance } from '@buildloop/core/testing';
 *
 * for (const { name, run } of queueConformance(() => memoryQueue())) test(name, run);
 * ```
 */
export function queueConformance(
  createQueue: (name: string) => RunQueue | Promise<RunQueue>,
  { shared = false }: MessagingConformanceOptions = {},
): ConformanceCase[] {
  return messagingCases({ ...alone, ...(shared && together) }, createQueue);
}
