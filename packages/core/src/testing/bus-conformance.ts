import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BusMessage, EventBus } from '../ports/bus.js';
import {
  type MessagingChecks,
  type MessagingConformanceOptions,
  messagingCases,
  ODD_IDS,
} from './messaging-conformance.js';
import type { ConformanceCase } from './store-conformance.js';
import { eventually, times } from './store-conformance-fixtures.js';

const appended = (seq: number): BusMessage => ({ kind: 'appended', seq });

async function listen(bus: EventBus, projectId = 'a') {
  const received: BusMessage[] = [];
  const unsubscribe = await bus.subscribe(projectId, (message) => void received.push(message));
  return {
    received,
    unsubscribe,
    /** Waits for as many messages, and asserts that they are these. */
    async receives(messages: BusMessage[]): Promise<void> {
      await eventually(`${messages.length} messages`, async () => received.length >= messages.length);
      assert.deepEqual(received, messages);
    },
  };
}

/** Each is run within one instance, and from one instance to another. */
const deliveries: Record<string, (from: EventBus, to: EventBus) => Promise<void>> = {
  async 'gives every listener a message that is published as soon as it has subscribed'(from, to) {
    for (const id of times(20, String)) {
      // The second must not take the first one's request for a subscription that is in force.
      const [first, second] = [listen(to, id), await listen(to, id)];
      from.publish(id, appended(1));
      await second.receives([appended(1)]);
      const earlier = await first;
      from.publish(id, appended(2));
      await eventually('both listeners', async () => earlier.received.length > 0 && second.received.length === 2);
    }
  },

  async "keeps a publisher's order"(from, to) {
    const listener = await listen(to);
    const messages = times(2_000, appended);
    for (const [index, message] of messages.entries()) {
      from.publish('a', message);
      if (index % 7 === 0) from.publish('b', message);
      if (index % 100 === 0) await nextTurn();
    }
    await listener.receives(messages);
  },

  async 'passes on any JSON, of kinds that it does not know too'(from, to) {
    const listener = await listen(to);
    const messages = [
      { kind: 'later', nested: [[1.5, null], { yes: true }], text: 'é 🌱 \0 \r\n "\\ \ud83c' },
      { kind: 'large', text: 'x'.repeat(500_000) },
      { kind: 'draft_wanted' },
    ] as BusMessage[];
    for (const message of messages) from.publish('a', message);
    await listener.receives(messages);
  },

  async 'keeps projects with odd ids apart'(from, to) {
    const listeners = await Promise.all(ODD_IDS.map((id) => listen(to, id)));
    for (const [index, id] of ODD_IDS.entries()) from.publish(id, appended(index));
    for (const id of ODD_IDS) from.publish(id, appended(-1));
    for (const [index, listener] of listeners.entries()) await listener.receives([appended(index), appended(-1)]);
  },
};

const alone: MessagingChecks<EventBus> = {
  async 'unsubscribes one listener and no other, even if it is told twice'(open) {
    const bus = await open();
    const [leaves, stays] = [await listen(bus), await listen(bus)];
    leaves.unsubscribe();
    leaves.unsubscribe();
    bus.publish('a', appended(1));
    await stays.receives([appended(1)]);
    assert.deepEqual(leaves.received, []);
  },

  async 'counts a function that subscribes twice as two listeners'(open) {
    const bus = await open();
    let calls = 0;
    const listener = () => void calls++;
    const unsubscribe = await bus.subscribe('a', listener);
    await bus.subscribe('a', listener);
    const witness = await listen(bus);
    bus.publish('a', appended(1));
    await witness.receives([appended(1)]);
    unsubscribe();
    bus.publish('a', appended(2));
    await witness.receives([appended(1), appended(2)]);
    assert.equal(calls, 3);
  },

  async 'subscribes again straight after the last listener has left'(open) {
    const bus = await open();
    let listener = await listen(bus);
    for (let round = 0; round < 20; round++) {
      const { unsubscribe } = listener;
      unsubscribe();
      listener = await listen(bus);
      unsubscribe();
      bus.publish('a', appended(round));
      await listener.receives([appended(round)]);
    }
  },

  async 'keeps a listener that throws from the publisher and the other listeners'(open) {
    const bus = await open();
    await bus.subscribe('a', () => assert.fail("A listener's error reached the publisher."));
    const listener = await listen(bus);
    for (const seq of [1, 2]) bus.publish('a', appended(seq));
    await listener.receives([appended(1), appended(2)]);
  },

  async 'closes twice, and then lets publish and unsubscribe pass'(open) {
    const bus = await open();
    const { unsubscribe } = await listen(bus);
    await Promise.all([bus.close(), bus.close()]);
    bus.publish('a', appended(1));
    unsubscribe();
  },

  async 'closes when it was never used'(open) {
    await (await open()).close();
  },
};

const together: MessagingChecks<EventBus> = {
  async 'sends what was published before it closes'(open) {
    const [from, to] = [await open(), await open()];
    const listener = await listen(to);
    const messages = times(100, appended);
    for (const message of messages) from.publish('a', message);
    await from.close();
    await listener.receives(messages);
  },

  async 'goes on for one instance after another has left the project and closed'(open) {
    const [leaves, stays] = [await open(), await open()];
    const listener = await listen(stays);
    (await listen(leaves)).unsubscribe();
    await leaves.close();
    stays.publish('a', appended(1));
    await listener.receives([appended(1)]);
  },
};

/**
 * Returns the test cases that every `EventBus` must pass, for use with any test runner. Each case calls `createBus`
 * with a unique name, which you can use as a channel prefix, and closes the bus afterwards. A bus may lose messages
 * during an outage, but must lose none in these tests. The cases need real timers.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import { memoryBus } from '@buildloop/core';
 * import { busConformance } from '@buildloop/core/testing';
 *
 * for (const { name, run } of busConformance(() => memoryBus())) test(name, run);
 * ```
 */
export function busConformance(
  createBus: (name: string) => EventBus | Promise<EventBus>,
  { shared = false }: MessagingConformanceOptions = {},
): ConformanceCase[] {
  const checks = { ...alone, ...(shared && together) };
  for (const [name, deliver] of Object.entries(deliveries)) {
    checks[name] = (open) => open().then((bus) => deliver(bus, bus));
    if (shared) checks[`${name}, across instances`] = async (open) => deliver(await open(), await open());
  }
  return messagingCases(checks, createBus);
}
