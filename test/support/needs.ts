/** Starts the line that a skipped suite logs, which the reporter gathers. */
export const SKIPPED = 'Skipped, ';

/** For `describe.runIf`, on what CI cannot install either. */
export function hasOptional(what: string, available: unknown): boolean {
  if (!available) console.log(`${SKIPPED}for want of ${what}`);
  return Boolean(available);
}

/** For `describe.runIf`: whether an installable service is there. A suite that lacks one is skipped, but fails in CI. */
export function has(service: string, available: unknown): boolean {
  if (!available && process.env.BUILDLOOP_CI) throw new Error(`${service} is missing, and CI must install it.`);
  return hasOptional(service, available);
}

/** For `describe.runIf`, on a suite that needs no service but takes minutes. CI runs them all. */
export function withSlow(): boolean {
  if (process.env.BUILDLOOP_CI || process.env.BUILDLOOP_SLOW) return true;
  console.log(`${SKIPPED}as slow (BUILDLOOP_SLOW=1 runs them)`);
  return false;
}

/** Of a broad set of slow cases, the first of each kind. `BUILDLOOP_BROAD=1` gives them all. */
export function oneOfEach<Case>(cases: Case[], kindOf: (each: Case) => unknown): Case[] {
  if (process.env.BUILDLOOP_BROAD) return cases;
  return cases.filter((each) => cases.find((other) => kindOf(other) === kindOf(each)) === each);
}
