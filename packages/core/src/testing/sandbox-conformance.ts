import type { Sandbox, SandboxProvider } from '../ports/sandbox.js';
import { commandChecks } from './sandbox-conformance-commands.js';
import { fileChecks } from './sandbox-conformance-files.js';
import { type SandboxChecks, TEMPLATE } from './sandbox-conformance-fixtures.js';
import { lifecycleChecks } from './sandbox-conformance-lifecycle.js';
import type { ConformanceCase } from './store-conformance.js';

/** Options for `sandboxConformance()`. */
export interface SandboxConformanceOptions {
  /**
   * Whether the sandbox executes commands. If `false`, the suite includes only the cases about files.
   *
   * @defaultValue `true`
   */
  runsCommands?: boolean;
  /**
   * The path or URL of a module whose default export creates the same provider. If you set this option, the suite also
   * tests reconnecting from a new process.
   */
  providerModule?: string | URL;
}

/**
 * Returns the test cases that every `SandboxProvider` must pass, for use with any test runner. Each call to
 * `createProvider` must return a new provider on the same backend. Each case destroys its sandboxes and closes its
 * providers. The cases need real timers, and sandboxes that have Bash and Node.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import type { SandboxProvider } from '@buildloop/core';
 * import { sandboxConformance } from '@buildloop/core/testing';
 *
 * declare function mySandbox(): SandboxProvider;
 * for (const { name, run } of sandboxConformance(mySandbox)) test(name, run);
 * ```
 */
export function sandboxConformance(
  createProvider: () => SandboxProvider | Promise<SandboxProvider>,
  { runsCommands = true, providerModule }: SandboxConformanceOptions = {},
): ConformanceCase[] {
  const checks: SandboxChecks = { ...fileChecks, ...(runsCommands && { ...commandChecks, ...lifecycleChecks }) };
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const providers: SandboxProvider[] = [];
      const sandboxes: Sandbox[] = [];
      const newProvider = async (): Promise<SandboxProvider> => {
        const made = await createProvider();
        providers.push(made);
        return made;
      };
      const provider = await newProvider();
      const create = async (template = TEMPLATE): Promise<Sandbox> => {
        const made = await provider.create({ projectId: 'Conformance café', template, onProgress() {} });
        sandboxes.push(made);
        return made;
      };
      try {
        await check({ sandbox: await create(), provider, newProvider, create, providerModule });
      } finally {
        for (const each of providers) await each.close();
        for (const sandbox of sandboxes) await sandbox.destroy();
      }
    },
  }));
}
