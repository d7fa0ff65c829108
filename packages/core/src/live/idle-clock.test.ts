import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { IdleClock } from './idle-clock.js';

const MINUTE = 60_000;
beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

it.each([0, 2_000, 15 * MINUTE, 60 * MINUTE, 300 * MINUTE])(
  "with an idle time of %i ms, the sandbox's deadline never passes first, and ends up just after",
  async (idleTimeoutMs) => {
    let deadline = 1;
    const onIdle = vi.fn(() => Date.now());
    const grants = [];
    const clock = new IdleClock({
      onIdle,
      async keepAlive(ms) {
        grants.push({ ms, inTime: Date.now() < deadline });
        deadline = Date.now() + ms;
      },
    });

    clock.restart({ inUse: true, idleTimeoutMs });
    await vi.advanceTimersByTimeAsync(120 * MINUTE);
    expect(onIdle).not.toHaveBeenCalled();
    clock.restart({ inUse: false, idleTimeoutMs });
    await vi.advanceTimersByTimeAsync(600 * MINUTE);

    const idleAt = 120 * MINUTE + idleTimeoutMs;
    expect([onIdle.mock.results.map(({ value }) => value), deadline]).toEqual([[idleAt], idleAt + 3_000]);
    expect(grants.filter(({ ms, inTime }) => !inTime || ms > 60 * MINUTE)).toEqual([]);
  },
);
