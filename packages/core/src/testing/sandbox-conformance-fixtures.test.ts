import { afterEach, expect, it, vi } from 'vitest';
import { never } from '../../test/runs.js';
import { start } from './sandbox-conformance-fixtures.js';

afterEach(() => vi.useRealTimers());

it('a conformance case names the wait that an adapter left hanging', async () => {
  vi.useFakeTimers();
  const shell = await start({ spawn: async () => ({ exited: never(), kill: never }) }, 'sleep 300');
  const errors = Promise.all([shell.exited, shell.kill()].map((wait) => wait.catch(({ message }) => message)));
  await vi.runAllTimersAsync();
  expect(await errors).toEqual([
    '`exited` of "sleep 300" did not settle in 50 s.',
    'kill() of "sleep 300" did not settle in 50 s.',
  ]);
});
