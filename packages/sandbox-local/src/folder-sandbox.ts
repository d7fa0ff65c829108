import { basename } from 'node:path';
import {
  BuildloopError,
  type PreviewAddress,
  type Sandbox,
  type SandboxProcess,
  type SpawnOptions,
} from '@buildloop/core';
import { environmentFor, FolderFiles, fetchFrom, type NetworkSettings } from '@buildloop/sandbox-kit';
import { type Layout, removeFolders } from './layout.js';
import type { Ports } from './ports.js';
import type { Isolation } from './processes/isolation.js';
import { hostNetwork, type Network, OwnNetwork } from './processes/network.js';
import { ProcessSet } from './processes/process-set.js';

export interface FolderSandboxOptions {
  layout: Layout;
  isolation: Isolation;
  hasOwnNetwork: boolean;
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
  private readonly processes = new ProcessSet();
  private readonly network: Network;
  private address?: PreviewAddress;
  private stopping?: Promise<void>;

  constructor(options: FolderSandboxOptions) {
    this.options = options;
    this.id = basename(options.layout.base);
    this.directory = options.isolation.directory(options.layout);
    this.files = new FolderFiles(options.layout, this.directory);
    this.network = options.hasOwnNetwork
      ? new OwnNetwork({ processes: this.processes, folder: options.layout.base, env: options.env })
      : hostNetwork;
  }

  realPaths: Sandbox['realPaths'] = (paths) => this.files.realPaths(paths);
  readFiles: Sandbox['readFiles'] = (paths, options) => this.files.readFiles(paths, options);
  writeFiles: Sandbox['writeFiles'] = (files) => this.files.writeFiles(files);
  writeLinks: Sandbox['writeLinks'] = (links) => this.files.writeLinks(links);
  deleteFiles: Sandbox['deleteFiles'] = (paths) => this.files.deleteFiles(paths);
  scan: Sandbox['scan'] = (options) => this.files.scan(options);

  spawn(command: string, { kind, env, hostPort, onOutput }: SpawnOptions): Promise<SandboxProcess> {
    const { layout, isolation } = this.options;
    const isServer = kind === 'server';
    return this.files.ifThere(async () => {
      // A dev server installs nothing.
      const settings = isServer ? undefined : await this.options.settings();
      const joining = await this.network.join(settings?.env);
      if (hostPort) await this.network.tunnels?.add(hostPort);
      const launch = isolation.launch(command, layout, settings?.files ?? {}, joining);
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
  keepAlive: Sandbox['keepAlive'] = () => this.files.ifThere(async () => {});

  detach: Sandbox['detach'] = () => this.stop().then(() => ({ running: false }));

  stop(): Promise<void> {
    this.network.tunnels?.close();
    this.stopping ??= this.processes.stop().finally(this.options.onStopped);
    return this.stopping;
  }

  async destroy(): Promise<void> {
    // Or the end of its dev server would pass for a fault of the project's.
    this.files.doom();
    await this.stop();
    await removeFolders(this.options.layout);
  }
}
