import { setTimeout as sleep } from 'node:timers/promises';
import type { Sandbox } from '../ports/sandbox.js';
import { hasCode } from '../protocol/errors.js';

const WAIT = { stepMs: 100, mostMs: 30_000 };
const MAX_FILES = 200_000;

/**
 * Waits until files have stopped vanishing, dependencies included. A sandbox that is being deleted loses its files one
 * by one, and is known to be lost only at the end: until then, that would pass for the work of a command.
 */
export async function untilStill(sandbox: Sandbox): Promise<void> {
  const count = (): Promise<number> =>
    sandbox.scan({ under: ['.'], skip: [], maxFiles: MAX_FILES }).then(
      ({ length }) => length,
      (error: unknown) => (hasCode(error, 'too_large') ? MAX_FILES : Promise.reject(error)),
    );
  const deadline = Date.now() + WAIT.mostMs;
  for (let before = await count(); Date.now() < deadline; ) {
    await sleep(WAIT.stepMs);
    const now = await count();
    if (now >= before) return;
    before = now;
  }
}
