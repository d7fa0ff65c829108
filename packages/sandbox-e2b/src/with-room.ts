import type { CreateSandboxOptions } from '@buildloop/core';
import type { Account } from './account.js';

/** Others may take the room that was made. But if stopping makes none, one call must not cost every preview. */
const MAX_DISPLACED = 5;

export type MakeRoom = CreateSandboxOptions['makeRoom'];

/** Creates or resumes a sandbox. While the plan allows no more to run, it has the engine stop one, and tries again. */
export async function withRoom<T>(account: Account, makeRoom: MakeRoom, start: () => Promise<T>): Promise<T> {
  for (let displaced = 0; ; displaced++) {
    try {
      return await start();
    } catch (error) {
      if (!account.isFull(error) || displaced === MAX_DISPLACED || !(await makeRoom?.())) throw error;
    }
  }
}
