import { expect, it } from 'vitest';
import type { RunQueue } from '../ports/queue.js';
import { queueConformance } from '../testing/queue-conformance.js';
import { memoryQueue } from './queue.js';

for (const { name, run } of queueConformance(memoryQueue)) it(name, run);

const faults: Record<string, (queue: RunQueue) => Partial<RunQueue>> = {
  'keeps odd project ids exact and apart': (queue) => ({ enqueue: (id) => queue.enqueue(id.normalize()) }),
  'waits in each call of close for a job in progress, which may still enqueue': (queue) => ({
    close: async () => void queue.close(),
  }),
  'starts no job once close is called': () => ({ close: async () => {} }),
};

it.each(Object.keys(faults))('the suite catches a faulty queue in "%s"', async (name) => {
  const queue = memoryQueue();
  const cases = queueConformance(() => ({ ...queue, ...faults[name](queue) }));
  await expect(cases.find((one) => one.name === name).run()).rejects.toMatchObject({ code: 'ERR_ASSERTION' });
});
