import { existsSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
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
import { FolderSandbox } from './folder-sandbox.js';
import { createFolders, type Layout, layoutOf } from './layout.js';
import { bubblewrap } from './processes/bubblewrap.js';
import { type Isolation, noIsolation } from './processes/isolation.js';
import { SpareCopies } from './spare-copies.js';
import { TemplateCache } from './template-cache.js';

export interface LocalSandboxOptions {
  /** The folder that holds `projects`, `templates` and `spares`. Default `~/.buildloop`. */
  root?: string;
  /**
   * `bubblewrap`, the default, hides the host's files and processes from generated code, and needs Linux.
   * With `none`, generated code can do whatever the host's user can.
   */
  isolation?: 'bubblewrap' | 'none';
  /** Variables for every process in a sandbox. Generated code can read them. */
  env?: Record<string, string>;
  /** How long a template's first install may take. Default 10 minutes. */
  installTimeoutMs?: number;
}

const optionsSchema = z
  .strictObject({
    root: z.string().min(1),
    isolation: z.enum(['bubblewrap', 'none'], {
      error: ({ input }) => `must be 'bubblewrap' or 'none', not '${input}'.`,
    }),
    env: z.record(z.string(), z.string()),
    installTimeoutMs: z.int().min(1).max(86_400_000),
  })
  .partial();

/** Runs each project in a folder on this machine, with real processes and none of the host's environment. */
export function localSandbox(options: LocalSandboxOptions = {}): SandboxProvider {
  checkOptions('localSandbox()', optionsSchema, options);
  return new LocalSandboxProvider(options.isolation === 'none' ? noIsolation : bubblewrap, options);
}

class LocalSandboxProvider implements SandboxProvider {
  private readonly isolation: Isolation;
  private readonly env: Record<string, string>;
  private readonly projects: string;
  private readonly templates: TemplateCache;
  private readonly spares: SpareCopies;
  private readonly state = new ProviderState();
  private readonly network = onceSucceeded(readNetworkSettings);
  private readonly checkIsolation = onceSucceeded(() => this.isolation.check());

  constructor(isolation: Isolation, options: LocalSandboxOptions) {
    const { root = join(homedir(), '.buildloop'), env = {}, installTimeoutMs = DEFAULT_INSTALL_TIMEOUT_MS } = options;
    this.isolation = isolation;
    this.env = env;
    this.projects = resolve(root, 'projects');
    this.spares = new SpareCopies(resolve(root, 'spares'), this.state.closed);
    this.templates = new TemplateCache({
      folder: resolve(root, 'templates'),
      installTimeoutMs,
      // The host chose the template, so its install may use a proxy's password. A project's commands may not.
      open: (layout) => this.open(layout, this.network),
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
    const sandbox = this.open(layout, async () => withoutCredentials(await this.network()));
    if ([layout.app, layout.seal].every(existsSync)) return sandbox;
    // Nothing else would clear away what is left of it. It is lost whether or not that works.
    await sandbox.destroy().catch(() => {});
    return undefined;
  }

  async close(): Promise<void> {
    await this.state.close();
    await this.spares.settled();
  }

  private async createFromTemplate({ projectId, template, onProgress }: CreateSandboxOptions): Promise<Sandbox> {
    await this.assertUsable();
    const source = await this.templates.prepared(template, onProgress);
    const id = sandboxIdFor(projectId);
    const layout = layoutOf(join(this.projects, id));
    try {
      await createFolders(layout);
      await this.spares.copy(source, layout.app);
      return (await this.connect(id)) as Sandbox;
    } catch (error) {
      await rm(layout.base, { recursive: true, force: true });
      throw error;
    }
  }

  private open(layout: Layout, network: () => Promise<NetworkSettings>): Sandbox {
    const { isolation, env } = this;
    return this.state.open((onStopped) => new FolderSandbox({ layout, isolation, env, network, onStopped }));
  }

  private async assertUsable(): Promise<void> {
    if (process.platform === 'win32') {
      throw new BuildloopError('sandbox_unavailable', 'The local sandbox needs Linux or macOS. On Windows, use WSL.');
    }
    await this.checkIsolation();
    this.state.closed.throwIfAborted();
  }
}
