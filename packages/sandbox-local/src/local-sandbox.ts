import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { BuildloopError, type CreateSandboxOptions, type Sandbox, type SandboxProvider } from '@buildloop/core';
import {
  asFileError,
  checkOptions,
  DEFAULT_INSTALL_TIMEOUT_MS,
  type NetworkSettings,
  onceSucceeded,
  ProviderState,
  readNetworkSettings,
  SANDBOX_ID,
  sandboxIdFor,
  unlessMissing,
  withoutCredentials,
} from '@buildloop/sandbox-kit';
import { z } from 'zod';
import { copyTree } from './copy-tree.js';
import { FolderSandbox } from './folder-sandbox.js';
import { createFolders, type Layout, layoutOf, removeFolders } from './layout.js';
import { markAsOwn, orphansIn } from './orphans.js';
import {
  hasPackages,
  isSharing,
  overlaysWork,
  PACKAGES,
  SharedPackages,
  sharePackages,
} from './overlay/shared-packages.js';
import { Ports } from './ports.js';
import { bubblewrap, probeBubblewrap } from './processes/bubblewrap.js';
import { type Isolation, noIsolation } from './processes/isolation.js';
import { assertInstalled, OwnNetwork } from './processes/network.js';
import { ProcessSet } from './processes/process-set.js';
import { SpareCopies } from './spare-copies.js';
import { TemplateCache } from './template-cache.js';

/** Options for `localSandbox()`. */
export interface LocalSandboxOptions {
  /**
   * The folder for sandboxes and installed templates. The provider creates the subfolders `projects`, `templates`,
   * `spares` and `ports`.
   *
   * @defaultValue `~/.buildloop`
   */
  root?: string;
  /**
   * How generated code is isolated. `'bubblewrap'` hides this machine's files and processes from the code, and needs
   * Linux. With `'none'`, generated code can do anything that the user running your process can do.
   *
   * @defaultValue `'bubblewrap'`
   */
  isolation?: 'bubblewrap' | 'none';
  /**
   * The network that projects use. `'own'` gives each project a separate network that reaches the internet but not this
   * machine's loopback address. `'own'` needs bubblewrap and `pasta`. With `'host'`, generated code can reach this
   * machine's services and other projects' previews.
   *
   * @defaultValue `'own'`, or `'host'` if `isolation` is `'none'`
   */
  network?: 'own' | 'host';
  /**
   * Environment variables for every process in a sandbox. Generated code can read the values. If a value names a
   * loopback port on this machine, generated code can also reach that port.
   */
  env?: Record<string, string>;
  /**
   * The timeout for the first install of a template's dependencies, in milliseconds.
   *
   * @defaultValue `600_000` (10 minutes)
   */
  installTimeoutMs?: number;
}

const optionsSchema = z
  .strictObject({
    root: z.string().min(1),
    isolation: z.enum(['bubblewrap', 'none'], {
      error: ({ input }) => `must be 'bubblewrap' or 'none', not '${input}'.`,
    }),
    network: z.enum(['own', 'host']),
    env: z.record(z.string(), z.string()),
    installTimeoutMs: z.int().min(1).max(86_400_000),
  })
  .partial()
  .refine(({ isolation, network }) => isolation !== 'none' || network !== 'own', "network: 'own' needs bubblewrap.");

/**
 * Creates a sandbox provider that runs each project in a folder on this machine. The project's processes do not inherit
 * your environment variables. By default, projects are isolated with bubblewrap, which needs Linux.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { localSandbox } from '@buildloop/sandbox-local';
 *
 * const builder = new Orchestrator({ models, sandbox: localSandbox() });
 * ```
 */
export function localSandbox(options: LocalSandboxOptions = {}): SandboxProvider {
  checkOptions('localSandbox()', optionsSchema, options);
  return new LocalSandboxProvider(options.isolation === 'none' ? noIsolation : bubblewrap, options);
}

/**
 * Checks that `localSandbox()` can isolate projects on this machine. Pass the same `network` option that you pass to
 * `localSandbox()`.
 *
 * @throws `sandbox_unavailable` if projects cannot be isolated. The message says why, and how to fix the problem.
 *
 * @example
 * ```ts
 * import { checkBubblewrap } from '@buildloop/sandbox-local';
 *
 * // Fail at startup instead of at the first prompt.
 * await checkBubblewrap();
 * ```
 */
export async function checkBubblewrap({ network }: Pick<LocalSandboxOptions, 'network'> = {}): Promise<void> {
  // Alone first, so that a fault of its own is not blamed on the network.
  await probeBubblewrap();
  if (network === 'host') return;
  const processes = new ProcessSet();
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-check-'));
  try {
    await probeBubblewrap(await new OwnNetwork({ processes, folder, env: {} }).join());
  } finally {
    await processes.stop();
    await rm(folder, { recursive: true });
  }
}

class LocalSandboxProvider implements SandboxProvider {
  private readonly isolation: Isolation;
  private readonly env: Record<string, string>;
  private readonly projects: string;
  private readonly templates: TemplateCache;
  private readonly spares: SpareCopies;
  private readonly state = new ProviderState();
  private readonly ports: Ports;
  private readonly hasOwnNetwork: boolean;
  private readonly settings = onceSucceeded(readNetworkSettings);
  private readonly checkIsolation: () => Promise<unknown>;
  /** The sandboxes that nobody can ask for after `close`. */
  private temporary: Layout[] = [];
  private sweep?: Promise<void>;
  private overlaysWork?: Promise<boolean>;

  constructor(isolation: Isolation, options: LocalSandboxOptions) {
    const { root = join(homedir(), '.buildloop'), env = {}, installTimeoutMs = DEFAULT_INSTALL_TIMEOUT_MS } = options;
    this.isolation = isolation;
    this.hasOwnNetwork = isolation === bubblewrap && options.network !== 'host';
    this.checkIsolation = onceSucceeded(async () => isolation === bubblewrap && probeBubblewrap());
    this.env = env;
    this.ports = new Ports(resolve(root, 'ports'));
    this.projects = resolve(root, 'projects');
    this.spares = new SpareCopies(resolve(root, 'spares'), this.state.closed);
    this.templates = new TemplateCache({
      folder: resolve(root, 'templates'),
      installTimeoutMs,
      closed: this.state.closed,
      // The host chose the template, so its install may use a proxy's password. A project's commands may not.
      open: (layout) => this.open(layout, this.settings),
    });
  }

  create(options: CreateSandboxOptions): Promise<Sandbox> {
    return this.state.track(() =>
      this.createFromTemplate(options).catch((error) => {
        throw asFileError("create the project's folder under the sandbox's root", error);
      }),
    );
  }

  async connect(sandboxId: string): Promise<Sandbox | undefined> {
    await this.assertUsable();
    if (!SANDBOX_ID.test(sandboxId)) return undefined;
    // Commands print real paths, and `directory` must match them.
    const base = await realpath(join(this.projects, sandboxId)).catch(unlessMissing);
    if (!base) return undefined;
    const layout = layoutOf(base);
    const sandbox = this.open(layout, async () => withoutCredentials(await this.settings()));
    if ([layout.app, layout.seal].every(existsSync)) return sandbox;
    // Nothing else would clear away what is left of it. It is lost whether or not that works.
    await sandbox.destroy().catch(() => {});
    return undefined;
  }

  async close(): Promise<void> {
    await this.state.close();
    await Promise.all([this.spares.settled(), this.sweep, ...this.temporary.splice(0).map(removeFolders)]);
  }

  private async createFromTemplate({
    projectId,
    template,
    forgottenAt,
    onProgress,
  }: CreateSandboxOptions): Promise<Sandbox> {
    await this.assertUsable();
    // If it fails, the next process tries again.
    this.sweep ??= this.removeOrphans().catch(() => {});
    const source = await this.templates.prepared(template, onProgress);
    const id = sandboxIdFor(projectId);
    const layout = layoutOf(join(this.projects, id));
    let sandbox: Sandbox | undefined;
    try {
      await createFolders(layout);
      if (forgottenAt) await markAsOwn(layout);
      // Those that have been destroyed are left out, since each wake of a site adds one.
      if (forgottenAt === 'close') this.temporary = [...this.temporary.filter(({ base }) => existsSync(base)), layout];
      const isShared = await this.canShare(source, layout);
      await (isShared ? sharePackages(source, layout) : this.spares.copy(source, layout.app));
      sandbox = (await this.connect(id)) as Sandbox;
      // Either call mounts the packages. A network that cannot start must fail the creation, and not pass for a fault of the project's.
      const starting = this.hasOwnNetwork ? sandbox.previewAddress() : sandbox.keepAlive(0);
      const copying = isShared && copyTree(source, layout.app, { except: PACKAGES });
      for (const outcome of await Promise.allSettled([starting, copying]))
        if (outcome.status === 'rejected') throw outcome.reason;
      // The engine takes a new sandbox's packages for installed, so if the mount has failed they are copied after all.
      if (isShared && !isSharing(layout)) await copyTree(join(source, PACKAGES), join(layout.app, PACKAGES));
      return sandbox;
    } catch (error) {
      await sandbox?.stop();
      await rm(layout.base, { recursive: true, force: true });
      throw error;
    }
  }

  /** Without isolation, commands run among the host's own mounts, where only root could add one. */
  private async canShare(template: string, { base }: Layout): Promise<boolean> {
    if (this.isolation !== bubblewrap || !(await hasPackages(template))) return false;
    this.overlaysWork ??= realpath(base).then((folder) => overlaysWork(join(folder, 'probe')));
    return this.overlaysWork;
  }

  private async removeOrphans(): Promise<void> {
    for await (const id of orphansIn(this.projects)) await removeFolders(layoutOf(join(this.projects, id)));
  }

  private open(layout: Layout, settings: () => Promise<NetworkSettings>): Sandbox {
    const { isolation, hasOwnNetwork, ports, env } = this;
    const packages = isolation === bubblewrap && isSharing(layout) ? new SharedPackages(layout) : undefined;
    return this.state.open(
      (onStopped) => new FolderSandbox({ layout, isolation, hasOwnNetwork, packages, ports, env, settings, onStopped }),
    );
  }

  private async assertUsable(): Promise<void> {
    if (process.platform === 'win32') {
      throw new BuildloopError('sandbox_unavailable', 'The local sandbox needs Linux or macOS. On Windows, use WSL.');
    }
    await this.checkIsolation();
    if (this.hasOwnNetwork) assertInstalled();
    this.state.closed.throwIfAborted();
  }
}
