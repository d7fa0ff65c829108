import { createHash } from 'node:crypto';
import type { FileRead, Sandbox } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult } from '../ports/workspace.js';
import { runCommand } from './run-command.js';

export const INSTALL_TIMEOUT_MS = 300_000;
const MANIFEST = 'package.json';
/** The digest of the manifest at the last install. It is inside `node_modules` so that it goes when they go. */
const STAMP = 'node_modules/.buildloop-installed';
const MAX_MANIFEST_BYTES = 1_000_000;
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;

/** The fields that decide what is installed. */
const INSTALL_FIELDS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
  'peerDependenciesMeta',
  'overrides',
  'resolutions',
  'workspaces',
];
/** The scripts that an install runs. */
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];

/** Knows whether a sandbox's installed packages match its `package.json`, and installs them. */
export class Dependencies {
  private readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  /** `digest` changes with the parts of the manifest that affect an install. */
  async check(): Promise<{ digest: string; installed: boolean }> {
    const [manifest, stamp] = await this.sandbox.readFiles([MANIFEST, STAMP], { maxBytes: MAX_MANIFEST_BYTES });
    const digest = createHash('sha256')
      .update(installInputs(textOf(manifest)))
      .digest('hex');
    return { digest, installed: textOf(stamp) === digest };
  }

  /** The packages that `package.json` lists and `node_modules` has lost. If it has none of them, they are kept elsewhere. */
  async lost(): Promise<string[]> {
    const [manifest] = await this.sandbox.readFiles([MANIFEST], { maxBytes: MAX_MANIFEST_BYTES });
    const { dependencies, devDependencies } = JSON.parse(textOf(manifest));
    const names = Object.keys({ ...dependencies, ...devDependencies }).filter((name) => PACKAGE_NAME.test(name));
    const reads = await this.sandbox.readFiles(
      names.map((name) => `node_modules/${name}/${MANIFEST}`),
      { maxBytes: 0 },
    );
    const lost = names.filter((_, index) => reads[index]?.kind === 'missing');
    return lost.length < names.length ? lost : [];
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

/** Decoding drops a BOM. */
function textOf(read: FileRead | undefined): string {
  return read?.kind === 'file' ? new TextDecoder().decode(read.bytes) : '';
}

/** All of a manifest that cannot be parsed counts, so that an install runs and reports what is wrong with it. */
function installInputs(text: string): string {
  try {
    const manifest = JSON.parse(text);
    // Sorted, because a package manager reorders them.
    const fields = INSTALL_FIELDS.map((field) =>
      Object.entries(manifest[field] ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)),
    );
    return JSON.stringify([fields, INSTALL_SCRIPTS.map((name) => manifest.scripts?.[name])]);
  } catch {
    return `unparseable ${text}`;
  }
}
