import { expect, it } from 'vitest';
import type { EventBus } from '../ports/bus.js';
import { busConformance } from '../testing/bus-conformance.js';
import { memoryBus } from './bus.js';

for (const { name, run } of busConformance(memoryBus)) it(name, run);

const faults: Record<string, (bus: EventBus) => Partial<EventBus>> = {
  "keeps a publisher's order": (bus) => ({
    publish: (id, message) => (message.seq % 2 ? queueMicrotask : (send) => send())(() => bus.publish(id, message)),
  }),
  'keeps projects with odd ids apart': (bus) => ({
    publish: (id, message) => bus.publish(id.toLowerCase(), message),
    subscribe: (id, listener) => bus.subscribe(id.toLowerCase(), listener),
  }),
  'unsubscribes one listener and no other, even if it is told twice': (bus) => ({
    subscribe: (id, listener) => bus.subscribe(id, listener).then(() => () => {}),
  }),
};

it.each(Object.keys(faults))('the suite catches a faulty bus in "%s"', async (name) => {
  const bus = memoryBus();
  const cases = busConformance(() => ({ ...bus, ...faults[name](bus) }));
  await expect(cases.find((one) => one.name === name).run()).rejects.toMatchObject({ code: 'ERR_ASSERTION' });
});
