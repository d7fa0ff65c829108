import { untilAborted } from '../async/abort.js';
import { LIMITS } from '../files/blobs.js';
import type { CreateSandboxOptions, Sandbox, SandboxProvider } from '../ports/sandbox.js';
import { PACKAGES_ARCHIVE, packagesTemplate } from '../stacks/vite/backend/layer.js';
import { runCommand } from './run-command.js';

const UNPACK_TIMEOUT_MS = 120_000;
const STAGING = 'node_modules/.buildloop-packages';
/** Each package moves whole, and only where the project has none of that name. */
const UNPACK = `cd ${STAGING} && tar xzf ${PACKAGES_ARCHIVE} && for package in [!@]*/ @*/*/; do
  [ -e "../$package" ] || { mkdir -p "../$(dirname "$package")" && mv "$package" "../$package"; }
done; cd .. && rm -rf "../${STAGING}"`;

/** Puts the server layer's packages in a sandbox, from the provider's cache, so that its install has nothing to download. */
export class BackendPackages {
  private readonly provider: SandboxProvider;
  private readonly onError: (error: unknown) => void;
  /** About 7 MB. */
  private archive?: Promise<Uint8Array>;

  constructor(provider: SandboxProvider, onError: (error: unknown) => void) {
    this.provider = provider;
    this.onError = onError;
  }

  /** If the cache cannot be had, the install gets them as it gets any package. */
  async putIn(sandbox: Sandbox, signal: AbortSignal, makeRoom: CreateSandboxOptions['makeRoom']): Promise<void> {
    const [probe] = await sandbox.readFiles(['node_modules/better-auth/package.json'], { maxBytes: 0 });
    if (probe?.kind !== 'missing') return;
    this.archive ??= this.fetch(makeRoom);
    const bytes = await untilAborted(this.archive, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      this.archive = undefined;
      this.onError(error);
    });
    if (!bytes) return;
    await sandbox.writeFiles([{ path: `${STAGING}/${PACKAGES_ARCHIVE}`, bytes }]);
    await runCommand(sandbox, UNPACK, { kind: 'install', timeoutMs: UNPACK_TIMEOUT_MS, signal });
  }

  private async fetch(makeRoom: CreateSandboxOptions['makeRoom']): Promise<Uint8Array> {
    const template = await packagesTemplate();
    const source = await this.provider.create({
      projectId: 'packages',
      template,
      forgottenAt: 'close',
      onProgress() {},
      makeRoom,
    });
    try {
      const [read] = await source.readFiles([PACKAGES_ARCHIVE], { maxBytes: LIMITS.fileBytes });
      if (read?.kind !== 'file') throw new Error(`The template of the backend's packages has no ${PACKAGES_ARCHIVE}.`);
      return read.bytes;
    } finally {
      await source.destroy();
    }
  }
}
