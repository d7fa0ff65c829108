import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { BuildloopError, type Sandbox, type Template } from '@buildloop/core';
import { hasCode } from './files/system-errors.js';
import { createFolders, type Layout, layoutOf } from './layout.js';

const OUTPUT_TAIL_CHARS = 4_000;

export interface TemplateCacheOptions {
  folder: string;
  installTimeoutMs: number;
  /** Opens the sandbox that an install runs in. */
  open(layout: Layout): Sandbox;
}

/** Keeps each template with its dependencies installed. Several processes can share the folder. */
export class TemplateCache {
  private readonly options: TemplateCacheOptions;
  private readonly installs = new Map<string, Promise<void>>();

  constructor(options: TemplateCacheOptions) {
    this.options = options;
  }

  /** The folder to copy new projects from. */
  async prepared(template: Template, onProgress: (message: string) => void): Promise<string> {
    // Dependencies hold native code.
    const folder = join(this.options.folder, `${template.id}-${process.platform}-${process.arch}`);
    if (existsSync(folder)) return folder;

    onProgress("Installing the template's dependencies. This happens only once.");
    const install =
      this.installs.get(folder) ?? this.install(template, folder).finally(() => this.installs.delete(folder));
    this.installs.set(folder, install);
    await install;
    return folder;
  }

  /** The folder appears by one rename, so it is either whole or absent. */
  private async install({ files, links = [], installCommand }: Template, folder: string): Promise<void> {
    const layout = layoutOf(join(this.options.folder, `.installing-${randomUUID()}`));
    const sandbox = this.options.open(layout);
    try {
      await createFolders(layout);
      await sandbox.writeFiles(files);
      await sandbox.writeLinks(links);
      await this.run(sandbox, installCommand);
      await sandbox.stop();
      // If it is there by now, another process was quicker.
      await rename(layout.app, folder).catch((error) => hasCode(error, 'ENOTEMPTY', 'EEXIST') || Promise.reject(error));
    } finally {
      await sandbox.destroy();
    }
  }

  private async run(sandbox: Sandbox, command: string): Promise<void> {
    const { installTimeoutMs } = this.options;
    let tail = '';
    let failure: string | undefined;
    const install = await sandbox.spawn(command, {
      kind: 'install',
      onOutput(text) {
        tail = (tail + text).slice(-OUTPUT_TAIL_CHARS);
      },
    });
    const deadline = setTimeout(() => {
      failure = `took more than ${installTimeoutMs / 1000} s`;
      void install.kill();
    }, installTimeoutMs);
    const code = await install.exited.finally(() => clearTimeout(deadline));

    if (code !== 0) failure ??= `failed with exit code ${code}`;
    if (!failure) return;
    const message = `Installing the template's dependencies ${failure}. Check that npm can reach its registry.`;
    throw new BuildloopError('install_failed', `${message}\n${tail.toWellFormed().trim()}`, { retryable: true });
  }
}
