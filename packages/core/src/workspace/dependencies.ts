import { createHash } from 'node:crypto';
import type { FileRead, Sandbox } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult } from '../ports/workspace.js';
import { runCommand } from './run-command.js';

export const INSTALL_TIMEOUT_MS = 300_000;
const MANIFEST = 'package.json';
/** The digest of the manifest at the last install. It is inside `node_modules` so that it goes when they go. */
const STAMP = 'node_modules/.buildloop-installed';
const MAX_MANIFEST_BYTES = 1_000_000;

/** Knows whether a sandbox's installed packages match its `package.json`, and installs them. */
export class Dependencies {
  private readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  /** `digest` changes with the manifest. */
  async check(): Promise<{ digest: string; installed: boolean }> {
    const [manifest, stamp] = await this.sandbox.readFiles([MANIFEST, STAMP], { maxBytes: MAX_MANIFEST_BYTES });
    const digest = createHash('sha256').update(bytesOf(manifest)).digest('hex');
    return { digest, installed: new TextDecoder().decode(bytesOf(stamp)) === digest };
  }

  async markInstalled(): Promise<void> {
    const { digest } = await this.check();
    await this.sandbox.writeFiles([{ path: STAMP, bytes: new TextEncoder().encode(digest) }]);
  }

  async install(command: string, options: CommandOptions): Promise<CommandResult> {
    const result = await runCommand(this.sandbox, command, {
      ...options,
      kind: 'install',
      timeoutMs: INSTALL_TIMEOUT_MS,
    });
    if (result.exitCode === 0) await this.markInstalled();
    return result;
  }
}

function bytesOf(read: FileRead | undefined): Uint8Array {
  return read?.kind === 'file' ? read.bytes : new Uint8Array();
}
