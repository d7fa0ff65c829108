import type { SandboxProvider } from '@buildloop/core';
import { dockerSandbox } from '@buildloop/sandbox-docker';
import { e2bSandbox } from '@buildloop/sandbox-e2b';
import { localSandbox } from '@buildloop/sandbox-local';
import type { Options } from './options.js';
import type { Setup } from './setup.js';

/** Gives a way to make the provider. `chooseIsolation` is asked only for the local one. */
export async function chooseSandbox(
  { sandbox, image, installNetwork }: Setup,
  { root, isolation: given }: Options,
  chooseIsolation: () => Promise<'bubblewrap' | 'none'>,
): Promise<() => SandboxProvider> {
  if (sandbox === 'docker') return () => dockerSandbox({ image, installNetwork });
  if (sandbox === 'e2b') return () => e2bSandbox({ image });
  const isolation = given ?? (await chooseIsolation());
  return () => localSandbox({ root, isolation });
}

/** An orchestrator leaves a remote sandbox running for the next one, but whoever quits a terminal is done with it. */
export async function stopSandbox(provider: SandboxProvider, sandboxId: string): Promise<void> {
  try {
    await (await provider.connect(sandboxId))?.stop();
  } catch {
    // If it cannot be reached, the user has already been told so.
  } finally {
    await provider.close();
  }
}
