import { access, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  BuildloopError,
  type PreviewAddress,
  type Sandbox,
  type SandboxProcess,
  type SpawnOptions,
} from '@buildloop/core';
import { ConfinedFiles } from './files/confined-files.js';
import { mapLimited } from './files/map-limited.js';
import { unlessMissing } from './files/system-errors.js';
import { freePort } from './free-port.js';
import type { Layout } from './layout.js';
import type { Isolation } from './processes/isolation.js';
import type { NetworkSettings } from './processes/network-settings.js';
import { ProcessSet } from './processes/process-set.js';

const HOST = '127.0.0.1';

const COMMON_ENV = { LANG: 'C.UTF-8', TERM: 'dumb', NO_COLOR: '1', npm_config_update_notifier: 'false' };
/** Nobody is there to answer a question or to turn a page. */
const UNATTENDED_ENV = { CI: 'true', PAGER: 'cat', GIT_PAGER: 'cat', GIT_EDITOR: 'true', GIT_TERMINAL_PROMPT: '0' };

export interface FolderSandboxOptions {
  layout: Layout;
  isolation: Isolation;
  network(): Promise<NetworkSettings>;
  env: Record<string, string>;
  /** Hears that nothing runs in it any more. */
  onStopped?(): void;
}

/** A sandbox that is a folder on this machine. */
export class FolderSandbox implements Sandbox {
  readonly id: string;
  readonly directory: string;
  private readonly options: FolderSandboxOptions;
  private readonly files: ConfinedFiles;
  private readonly processes = new ProcessSet();
  private port?: number;
  private stopping?: Promise<void>;

  constructor(options: FolderSandboxOptions) {
    this.options = options;
    this.id = basename(options.layout.base);
    this.directory = options.isolation.directory(options.layout);
    this.files = new ConfinedFiles(options.layout, this.directory);
  }

  realPaths: Sandbox['realPaths'] = (paths) =>
    this.whileThere(() => mapLimited(paths, (path) => this.files.realPath(path)));

  readFiles: Sandbox['readFiles'] = (paths, { maxBytes }) =>
    this.whileThere(() => mapLimited(paths, (path) => this.files.read(path, maxBytes)));

  writeFiles: Sandbox['writeFiles'] = (files) => this.whileThere(() => this.files.write(files));

  writeLinks: Sandbox['writeLinks'] = (links) =>
    this.whileThere(async () => {
      for (const { path, target } of links) await this.files.link(path, target);
    });

  deleteFiles: Sandbox['deleteFiles'] = (paths) =>
    this.whileThere(async () => {
      const existed: boolean[] = [];
      for (const path of paths) existed.push(await this.files.delete(path));
      return existed;
    });

  scan: Sandbox['scan'] = (options) => this.whileThere(() => this.files.scan(options));

  spawn(command: string, { kind, env, onOutput }: SpawnOptions): Promise<SandboxProcess> {
    const { layout, isolation } = this.options;
    const isServer = kind === 'server';
    return this.ifThere(async () => {
      // A dev server installs nothing, so it need not wait for these.
      const network = isServer ? undefined : await this.options.network();
      if (this.stopping) throw new BuildloopError('closed', 'The sandbox is stopped. Connect to it again.');
      const launch = isolation.launch(command, layout, network?.files ?? {});
      const defaults = { ...COMMON_ENV, ...(!isServer && UNATTENDED_ENV), ...network?.env, ...launch.env };
      return this.processes.start(
        { ...launch, env: { ...defaults, ...this.options.env, ...env } },
        { cwd: layout.app, holdStdin: isServer, onOutput },
      );
    });
  }

  /** The port is remembered on disk, since an app's localStorage belongs to its port. */
  previewAddress(): Promise<PreviewAddress> {
    return this.ifThere(async () => {
      const record = join(this.options.layout.base, 'port');
      const last = Number(await readFile(record, 'utf8').catch(unlessMissing)) || undefined;
      const port = await freePort(HOST, last);
      if (port !== last) await writeFile(record, String(port));
      this.port = port;
      return { host: HOST, port, url: `http://${HOST}:${port}` };
    });
  }

  fetchPreview(path: string, { signal }: { signal: AbortSignal }): Promise<Response> {
    return this.ifThere(async () => {
      if (this.port === undefined) throw new BuildloopError('not_found', 'No dev server has been started.');
      // The app is untrusted, so neither its paths nor its redirects may send the host elsewhere.
      return fetch(`http://${HOST}:${this.port}/${path.replace(/^\//, '')}`, { signal, redirect: 'manual' });
    });
  }

  stop(): Promise<void> {
    this.stopping ??= this.processes.stop().finally(this.options.onStopped);
    return this.stopping;
  }

  async destroy(): Promise<void> {
    await this.stop();
    await rm(this.options.layout.base, { recursive: true, force: true });
  }

  /** Also looks afterwards, or the loss of the sandbox would pass for the deletion of its files. */
  private async whileThere<T>(work: () => Promise<T>): Promise<T> {
    const result = await this.ifThere(work);
    await this.assertThere();
    return result;
  }

  private async ifThere<T>(work: () => Promise<T>): Promise<T> {
    await this.assertThere();
    try {
      return await work();
    } catch (error) {
      await this.assertThere();
      throw error;
    }
  }

  private assertThere(): Promise<void> {
    return access(this.options.layout.app).catch((cause) => {
      throw new BuildloopError('sandbox_lost', `The folder of sandbox ${this.id} is gone.`, { cause });
    });
  }
}
