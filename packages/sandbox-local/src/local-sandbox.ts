import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { BuildloopError, type CreateSandboxOptions, type Sandbox, type SandboxProvider } from '@buildloop/core';
import { asFileError, unlessMissing } from './files/system-errors.js';
import { FolderSandbox } from './folder-sandbox.js';
import { createFolders, type Layout, layoutOf } from './layout.js';
import { bubblewrap } from './processes/bubblewrap.js';
import { type Isolation, noIsolation } from './processes/isolation.js';
import { type NetworkSettings, readNetworkSettings, withoutCredentials } from './processes/network-settings.js';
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

const ISOLATIONS = new Map([
  ['bubblewrap', bubblewrap],
  ['none', noIsolation],
]);
const DEFAULT_INSTALL_TIMEOUT_MS = 600_000;
const SANDBOX_ID = /^[a-z0-9-]+$/;

/** Runs each project in a folder on this machine, with real processes and none of the host's environment. */
export function localSandbox(options: LocalSandboxOptions = {}): SandboxProvider {
  const isolation = ISOLATIONS.get(options.isolation ?? 'bubblewrap');
  if (!isolation) {
    throw new BuildloopError('invalid_input', `isolation must be 'bubblewrap' or 'none', not '${options.isolation}'.`);
  }
  return new LocalSandboxProvider(isolation, options);
}

class LocalSandboxProvider implements SandboxProvider {
  private readonly isolation: Isolation;
  private readonly env: Record<string, string>;
  private readonly projects: string;
  private readonly templates: TemplateCache;
  private readonly spares: SpareCopies;
  private readonly running = new Set<Sandbox>();
  private readonly creations = new Set<Promise<unknown>>();
  private readonly closed = new AbortController();
  private readonly network = onceSucceeded(readNetworkSettings);
  private readonly checkIsolation = onceSucceeded(() => this.isolation.check());

  constructor(isolation: Isolation, options: LocalSandboxOptions) {
    const { root = join(homedir(), '.buildloop'), env = {}, installTimeoutMs = DEFAULT_INSTALL_TIMEOUT_MS } = options;
    this.isolation = isolation;
    this.env = env;
    this.projects = resolve(root, 'projects');
    this.spares = new SpareCopies(resolve(root, 'spares'), this.closed.signal);
    this.templates = new TemplateCache({
      folder: resolve(root, 'templates'),
      installTimeoutMs,
      // The host chose the template, so its install may use a proxy's password. A project's commands may not.
      open: (layout) => this.open(layout, this.network),
    });
  }

  create(options: CreateSandboxOptions): Promise<Sandbox> {
    const creation = this.createFromTemplate(options).catch((error) => {
      this.closed.signal.throwIfAborted();
      throw asFileError("create the project's folder under the sandbox's root", error);
    });
    this.creations.add(creation);
    return creation.finally(() => this.creations.delete(creation));
  }

  async connect(sandboxId: string): Promise<Sandbox | undefined> {
    await this.assertUsable();
    if (!SANDBOX_ID.test(sandboxId)) return undefined;
    // Commands print real paths, and `directory` must match them.
    const base = await realpath(join(this.projects, sandboxId)).catch(unlessMissing);
    if (!base || !existsSync(layoutOf(base).app)) return undefined;
    return this.open(layoutOf(base), async () => withoutCredentials(await this.network()));
  }

  async close(): Promise<void> {
    this.closed.abort(new BuildloopError('closed', 'The local sandbox is closed.'));
    await Promise.all([...this.running].map((sandbox) => sandbox.stop()));
    await Promise.allSettled(this.creations);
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
    this.closed.signal.throwIfAborted();
    const { isolation, env } = this;
    const onStopped = (): void => void this.running.delete(sandbox);
    const sandbox: Sandbox = new FolderSandbox({ layout, isolation, env, network, onStopped });
    this.running.add(sandbox);
    return sandbox;
  }

  private async assertUsable(): Promise<void> {
    if (process.platform === 'win32') {
      throw new BuildloopError('sandbox_unavailable', 'The local sandbox needs Linux or macOS. On Windows, use WSL.');
    }
    await this.checkIsolation();
    this.closed.signal.throwIfAborted();
  }
}

/** A project's id is any text, so only a trace of it goes into the folder's name, for people to know it by. */
function sandboxIdFor(projectId: string): string {
  const words = projectId
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .slice(0, 40)
    .match(/[a-z0-9]+/g);
  return [...(words ?? []), randomBytes(6).toString('hex')].join('-');
}

/** Shares one call's result among all callers. After a failure, the next caller tries again. */
function onceSucceeded<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= load().catch((error) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}
