import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { FileRead, Sandbox } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult } from '../ports/workspace.js';
import { hasCode } from '../protocol/errors.js';
import type { Stack } from '../stacks/stack.js';
import { shellQuote } from '../text/shell-quote.js';
import { runCommand } from './run-command.js';

const INSTALL_TIMEOUT_MS = 300_000;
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

interface InstallFailure {
  message: string;
  output: string;
  /** The install was not run, since it has failed on this very manifest. */
  isRepeat?: true;
}

interface Installing {
  signal: AbortSignal;
  /** It may throw, to stop the install. */
  onStart?(): unknown;
}

interface InstallHooks {
  /** Before an install of all that the manifest lists. */
  before(signal: AbortSignal): Promise<unknown>;
  /** After any install that has succeeded. */
  after(): void;
}

/** Keeps a sandbox's installed packages in line with its `package.json`. */
export class Dependencies {
  private readonly sandbox: Sandbox;
  private readonly stack: () => Stack;
  private readonly hooks: InstallHooks;
  private failed?: { digest: string; failure: InstallFailure };
  /** The listed packages that an install did not bring back. */
  private stillLost: string[] = [];

  constructor(sandbox: Sandbox, stack: () => Stack, hooks: InstallHooks) {
    this.sandbox = sandbox;
    this.stack = stack;
    this.hooks = hooks;
  }

  /** Installs if the manifest has changed, and gives why that failed. Without `retry`, each manifest is tried once. */
  async ensure({ retry, ...installing }: Installing & { retry: boolean }): Promise<InstallFailure | undefined> {
    // A manifest that cannot be read is the project's fault, and the dev server's log will say so.
    const { digest, installed } = await installState(this.sandbox, this.stack()).catch(() => ({
      digest: '',
      installed: true,
    }));
    if (!installed && !retry && digest === this.failed?.digest) return { ...this.failed.failure, isRepeat: true };
    const failure = installed ? undefined : await this.installAll(installing);
    this.failed = failure && { digest, failure };
    return failure;
  }

  /** Installs again if `node_modules` has lost a package that it did not lack before. Gives whether it had to. */
  async reinstallLost(installing: Installing): Promise<boolean> {
    const lost = (): Promise<string[]> => lostPackages(this.sandbox, this.stack()).catch(() => []);
    if ((await lost()).every((name) => this.stillLost.includes(name))) return false;
    await this.installAll(installing);
    this.stillLost = await lost();
    return true;
  }

  add(packages: string[], { dev, ...options }: CommandOptions & { dev: boolean }): Promise<CommandResult> {
    return this.install([this.stack().addCommand({ dev }), ...packages.map(shellQuote)].join(' '), options);
  }

  private async installAll({ signal, onStart }: Installing): Promise<InstallFailure | undefined> {
    const subject = 'Installing the dependencies in package.json';
    await onStart?.();
    try {
      await this.hooks.before(signal);
      const { digest } = await installState(this.sandbox, this.stack());
      const { exitCode, timedOut, output } = await this.install(this.stack().installCommand, { signal }, digest);
      signal.throwIfAborted();
      const how = timedOut ? `took more than ${INSTALL_TIMEOUT_MS / 1000} s` : `failed with exit code ${exitCode}`;
      return exitCode === 0 ? undefined : { message: `${subject} ${how}.`, output };
    } catch (error) {
      // Something of the project's own is in the way, such as a file named node_modules, and the model can remove it.
      if (!hasCode(error, 'file_error', 'outside_project')) throw error;
      return { message: `${subject} failed.`, output: error.message };
    }
  }

  /** `digest` is of the manifest that it begins with, which may change meanwhile. An `add` writes its own. */
  private async install(command: string, options: CommandOptions, digest?: string): Promise<CommandResult> {
    const { sandbox } = this;
    const result = await runCommand(sandbox, this.stack().shellSetup + command, {
      ...options,
      kind: 'install',
      timeoutMs: INSTALL_TIMEOUT_MS,
    });
    if (result.exitCode === 0) await markInstalled(sandbox, this.stack(), digest).then(this.hooks.after);
    return result;
  }
}

export async function markInstalled(sandbox: Sandbox, stack: Stack, digest?: string): Promise<void> {
  await sandbox.writeFiles([
    { path: STAMP, bytes: Buffer.from(digest ?? (await installState(sandbox, stack)).digest) },
  ]);
}

/** `digest` changes with the parts of the manifest that affect an install. */
async function installState(sandbox: Sandbox, { profile }: Stack): Promise<{ digest: string; installed: boolean }> {
  const paths = [STAMP, ...(profile?.installInputs ?? [MANIFEST])];
  const [stamp, ...manifests] = (await sandbox.readFiles(paths, { maxBytes: MAX_MANIFEST_BYTES })).map(textOf);
  const inputs = manifests.map(installInputs).join('\n');
  const digest = createHash('sha256').update(inputs).digest('hex');
  return { digest, installed: stamp === digest };
}

/** The packages that `package.json` lists and `node_modules` has lost. If it has none of them, they are kept elsewhere. */
async function lostPackages(sandbox: Sandbox, { profile }: Stack): Promise<string[]> {
  const { folder = '.', root = '.' } = profile ?? {};
  // A workspace may keep each of them in either place.
  if (folder !== root) return [];
  const [manifest] = await sandbox.readFiles([posix.join(folder, MANIFEST)], { maxBytes: MAX_MANIFEST_BYTES });
  const { dependencies, devDependencies } = JSON.parse(textOf(manifest));
  const names = Object.keys({ ...dependencies, ...devDependencies }).filter((name) => PACKAGE_NAME.test(name));
  const paths = names.map((name) => posix.join(folder, 'node_modules', name, MANIFEST));
  const reads = await sandbox.readFiles(paths, { maxBytes: 0 });
  const lost = names.filter((_, index) => reads[index]?.kind === 'missing');
  return lost.length < names.length ? lost : [];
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
