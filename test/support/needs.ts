/**
 * For `describe.runIf`: whether an installable service is there. A suite that lacks one is skipped with a line that
 * names it, except in CI, where that is a failure.
 */
export function has(service: string, available: unknown): boolean {
  if (available) return true;
  if (process.env.BUILDLOOP_CI) throw new Error(`${service} is missing, and CI must install it.`);
  process.stderr.write(`Skipping the tests that need ${service}, which this machine lacks.\n`);
  return false;
}
