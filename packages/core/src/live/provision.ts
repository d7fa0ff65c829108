import { untilAborted } from '../async/abort.js';
import type { CreateSandboxOptions, Sandbox, SandboxProvider } from '../ports/sandbox.js';
import { Dependencies } from './dependencies.js';

/** Makes a sandbox and gives it to `keep`. If that fails, or the signal aborts, the sandbox is destroyed. */
export async function createSandbox<Kept>(
  { sandbox: provider, onError }: { sandbox: SandboxProvider; onError(error: unknown): void },
  { signal, ...options }: CreateSandboxOptions & { signal: AbortSignal },
  keep: (sandbox: Sandbox) => Promise<Kept>,
): Promise<Kept> {
  signal.throwIfAborted();
  const creation = provider.create(options);
  try {
    const sandbox = await untilAborted(creation, signal);
    await new Dependencies(sandbox).markInstalled();
    return await keep(sandbox);
  } catch (error) {
    // The store does not know of this sandbox, so nothing else would remove it, even if it comes after the close.
    const discarded = creation.then(
      (sandbox) => sandbox.destroy().catch(onError),
      () => {},
    );
    await untilAborted(discarded, signal).catch(() => {});
    throw error;
  }
}
