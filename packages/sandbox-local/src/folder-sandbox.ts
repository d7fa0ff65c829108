import { basename, join } from 'node:path';
import {
  BuildloopError,
  type PreviewAddress,
  type Sandbox,
  type SandboxProcess,
  type SpawnOptions,
} from '@buildloop/core';
import { environmentFor, FolderFiles, fetchFrom, type NetworkSettings } from '@buildloop/sandbox-kit';
import { type Layout, layoutOf, removeFolders } from './layout.js';
import type { Mount } from './overlay/mount.js';
import type { SharedPackages } from './overlay/shared-packages.js';
import type { Ports } from './ports.js';
import type { Isolation } from './processes/isolation.js';
import { hostNetwork, type Network, OwnNetwork } from './processes/network.js';
import { ProcessSet } from './processes/process-set.js';

export interface FolderSandboxOptions {
  layout: Layout;
  isolation: Isolation;
  hasOwnNetwork: boolean;
  /** Absent if it has packages of its own. */
  packages?: SharedPackages;
  ports: Ports;
  settings(): Promise<NetworkSettings>;
  env: Record<string, string>;
  /** Called once nothing runs in it any more. */
  onStopped(): void;
}

/** A sandbox that is a folder on this machine. */
export class FolderSandbox implements Sandbox {
  readonly id: string;
  readonly directory: string;
  private readonly options: FolderSandboxOptions;
  private readonly files: FolderFiles;
  private readonly filesThrough = new WeakMap<Mount, FolderFiles>();
  private readonly processes = new ProcessSet();
  private readonly network: Network;
  private address?: PreviewAddress;
  private stopping?: Promise<void>;

  constructor(options: FolderSandboxOptions) {
    this.options = options;
    this.id = basename(options.layout.base);
    this.directory = options.isolation.directory(options.layout);
    this.files = new FolderFiles(options.layout, this.directory);
    options.packages?.keep();
    const within = (): Promise<string[]> => this.ifThere(async (mount) => mount?.prefix ?? []);
    this.network = options.hasOwnNetwork
      ? new OwnNetwork({ processes: this.processes, folder: options.layout.base, env: options.env, within })
      : hostNetwork({ within });
  }

  realPaths: Sandbox['realPaths'] = (paths) => this.withFiles((on) => on.realPaths(paths));
  readFiles: Sandbox['readFiles'] = (paths, options) => this.withFiles((on) => on.readFiles(paths, options));
  writeFiles: Sandbox['writeFiles'] = (files) => this.withFiles((on) => on.writeFiles(files));
  writeLinks: Sandbox['writeLinks'] = (links) => this.withFiles((on) => on.writeLinks(links));
  deleteFiles: Sandbox['deleteFiles'] = (paths) => this.withFiles((on) => on.deleteFiles(paths));
  scan: Sandbox['scan'] = (options) => this.withFiles((on) => on.scan(options));

  spawn(command: string, { kind, env, hostPort, onOutput }: SpawnOptions): Promise<SandboxProcess> {
    const { layout, isolation } = this.options;
    const isServer = kind === 'server';
    return this.ifThere(async (mount) => {
      if (mount) await this.options.packages?.assertSource();
      // A dev server installs nothing.
      const settings = isServer ? undefined : await this.options.settings();
      const joining = await this.network.join(settings?.env);
      if (hostPort) await this.network.tunnels?.add(hostPort);
      const programs = mount && join(layout.layer, 'bin');
      const launch = isolation.launch(command, layout, settings?.files ?? {}, { ...joining, programs });
      const defaults = { ...environmentFor(kind), ...settings?.env, ...launch.env };
      return this.processes.start(
        { ...launch, env: { ...defaults, ...this.options.env, ...env } },
        { cwd: layout.app, holdStdin: isServer, onOutput },
      );
    });
  }

  previewAddress(): Promise<PreviewAddress> {
    return this.files.ifThere(async () => {
      const { ports, layout } = this.options;
      this.address = await this.network.publish(() => ports.portOf(layout));
      return this.address;
    });
  }

  fetchPreview(path: string, { signal }: { signal: AbortSignal }): Promise<Response> {
    return this.files.ifThere(async () => {
      if (!this.address) throw new BuildloopError('not_found', 'No dev server has been started.');
      return fetchFrom(this.address, path, signal);
    });
  }

  /** Its processes end with this one, so it needs no deadline. */
  keepAlive: Sandbox['keepAlive'] = () => this.ifThere(async () => {});

  detach: Sandbox['detach'] = () => this.stop().then(() => ({ running: false }));

  stop(): Promise<void> {
    this.network.tunnels?.close();
    this.stopping ??= this.processes
      .stop()
      .finally(() => this.options.packages?.letGo())
      .finally(this.options.onStopped);
    return this.stopping;
  }

  async destroy(): Promise<void> {
    // Or the end of its dev server would pass for a fault of the project's.
    this.files.doom();
    await this.stop();
    await removeFolders(this.options.layout);
  }

  private ifThere<T>(work: (mount?: Mount) => Promise<T>): Promise<T> {
    return this.files.ifThere(() => this.options.packages?.use(work) ?? work());
  }

  /** File calls go through the same mount as commands do. */
  private withFiles<T>(work: (files: FolderFiles) => Promise<T>): Promise<T> {
    const { packages, layout } = this.options;
    if (!packages) return work(this.files);
    return this.ifThere((mount) => {
      if (!mount) return work(this.files);
      const files =
        this.filesThrough.get(mount) ?? new FolderFiles(layoutOf(mount.pathTo(layout.base)), this.directory);
      this.filesThrough.set(mount, files);
      return work(files);
    });
  }
}
