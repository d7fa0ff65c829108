import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  BuildloopError,
  type PreviewAddress,
  type Sandbox,
  type SandboxProcess,
  type SpawnOptions,
} from '@buildloop/core';
import { environmentFor, FolderFiles, fetchFrom, type NetworkSettings, unlessMissing } from '@buildloop/sandbox-kit';
import { freePort } from './free-port.js';
import type { Layout } from './layout.js';
import type { Isolation } from './processes/isolation.js';
import { ProcessSet } from './processes/process-set.js';

const HOST = '127.0.0.1';

export interface FolderSandboxOptions {
  layout: Layout;
  isolation: Isolation;
  network(): Promise<NetworkSettings>;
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
  private address?: PreviewAddress;
  private stopping?: Promise<void>;

  constructor(options: FolderSandboxOptions) {
    this.options = options;
    this.id = basename(options.layout.base);
    this.directory = options.isolation.directory(options.layout);
    this.files = new FolderFiles(options.layout, this.directory);
  }

  realPaths: Sandbox['realPaths'] = (paths) => this.files.realPaths(paths);
  readFiles: Sandbox['readFiles'] = (paths, options) => this.files.readFiles(paths, options);
  writeFiles: Sandbox['writeFiles'] = (files) => this.files.writeFiles(files);
  writeLinks: Sandbox['writeLinks'] = (links) => this.files.writeLinks(links);
  deleteFiles: Sandbox['deleteFiles'] = (paths) => this.files.deleteFiles(paths);
  scan: Sandbox['scan'] = (options) => this.files.scan(options);

  spawn(command: string, { kind, env, onOutput }: SpawnOptions): Promise<SandboxProcess> {
    const { layout, isolation } = this.options;
    const isServer = kind === 'server';
    return this.files.ifThere(async () => {
      // A dev server installs nothing, so it need not wait for these.
      const network = isServer ? undefined : await this.options.network();
      if (this.stopping) throw new BuildloopError('closed', 'The sandbox is stopped. Connect to it again.');
      const launch = isolation.launch(command, layout, network?.files ?? {});
      const defaults = { ...environmentFor(kind), ...network?.env, ...launch.env };
      return this.processes.start(
        { ...launch, env: { ...defaults, ...this.options.env, ...env } },
        { cwd: layout.app, holdStdin: isServer, onOutput },
      );
    });
  }

  /** The port is remembered on disk, since an app's localStorage belongs to its port. */
  previewAddress(): Promise<PreviewAddress> {
    return this.files.ifThere(async () => {
      const record = join(this.options.layout.base, 'port');
      const last = Number(await readFile(record, 'utf8').catch(unlessMissing)) || undefined;
      const port = await freePort(HOST, last);
      if (port !== last) await writeFile(record, String(port));
      this.address = { host: HOST, port, url: `http://${HOST}:${port}` };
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
    this.stopping ??= this.processes.stop().finally(this.options.onStopped);
    return this.stopping;
  }

  async destroy(): Promise<void> {
    // Or the end of its dev server would pass for a fault of the project's.
    this.files.doom();
    await this.stop();
    // It goes in one step, and another process's dev server may still be writing in it.
    const { base } = this.options.layout;
    const doomed = join(dirname(base), `.deleting-${this.id}`);
    await rename(base, doomed).catch(unlessMissing);
    await rm(doomed, { recursive: true, force: true, maxRetries: 5 });
  }
}
