import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { bubblewrapWorks } from '../../../test/support/machine.js';
import { has } from '../../../test/support/needs.js';
import { refuse } from './stand-in/routes.mjs';
import { startStandIn } from './stand-in/stand-in.mjs';

type StandIn = Awaited<ReturnType<typeof startStandIn>>;

/** For `describe.runIf`. */
export const withStandIn = has('bubblewrap', bubblewrapWorks);

/**
 * Call it in a `describe`, and use what it gives inside tests. It also takes E2B's key out of the environment and points
 * the SDK's defaults at a path that the stand-in refuses, so a call that lacks its options fails, in a child process too.
 */
export function useStandIn() {
  const standIn = {} as StandIn;
  beforeAll(async () => {
    Object.assign(standIn, await startStandIn());
    const { apiUrl, domain } = standIn.options;
    for (const name of ['E2B_API_KEY', 'BUILDLOOP_E2B_PREVIEW_URL']) vi.stubEnv(name, undefined);
    for (const name of ['E2B_API_URL', 'E2B_SANDBOX_URL']) vi.stubEnv(name, `${apiUrl}/without-options`);
    vi.stubEnv('E2B_DOMAIN', domain);
  });
  afterAll(async () => {
    await standIn.close();
    vi.unstubAllEnvs();
  });

  /** It lasts until the test ends, at most. */
  const during: StandIn['intercept'] = (...args) => {
    const restore = standIn.intercept(...args);
    onTestFinished(restore);
    return restore;
  };
  return Object.assign(standIn, {
    during,
    fail: (pattern: RegExp, status: number, message: string, times?: number) =>
      during(pattern, ({ response }) => refuse(response, { status, message }), times),
    /** How many sandboxes may run at once, until the test ends. */
    allow(running: number): void {
      const before = { ...standIn.limits };
      standIn.limits.running = running;
      onTestFinished(() => void Object.assign(standIn.limits, before));
    },
    machineOf: (id: string) => standIn.sandboxes.get(id).machine,
    /** The ids of the sandboxes that are running or paused. */
    alive: () => [...standIn.sandboxes.values()].filter(({ machine }) => machine.state !== 'gone').map(({ id }) => id),
    async callsOf(work: () => Promise<unknown>): Promise<string[]> {
      const from = standIn.calls.length;
      await work();
      return standIn.calls.slice(from);
    },
  });
}
