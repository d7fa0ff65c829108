import { describe, expect, it } from 'vitest';
import { Slots } from './slots.js';

describe('Slots', () => {
  it('runs jobs in order, past one that fails and one that leaves while it waits', async () => {
    const slots = new Slots(1);
    const staying = new AbortController().signal;
    const leaving = new AbortController();
    const order: string[] = [];
    const job = (name: string) => async () => {
      order.push(`${name} starts`);
      await new Promise(setImmediate);
      order.push(`${name} ends`);
      if (name === 'a') throw new Error('failed');
    };
    const all = ['a', 'b', 'c', 'd'].map((name) => slots.run(name === 'b' ? leaving.signal : staying, job(name)));
    leaving.abort();
    const statuses = (await Promise.allSettled(all)).map(({ status }) => status);
    expect(statuses).toEqual(['rejected', 'rejected', 'fulfilled', 'fulfilled']);
    expect(order).toEqual(['a starts', 'a ends', 'c starts', 'c ends', 'd starts', 'd ends']);
  });
});
