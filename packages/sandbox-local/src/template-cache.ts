import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Sandbox, Template } from '@buildloop/core';
import { hasCode, installTemplate, SharedWork } from '@buildloop/sandbox-kit';
import { createFolders, type Layout, layoutOf } from './layout.js';

export interface TemplateCacheOptions {
  folder: string;
  installTimeoutMs: number;
  closed: AbortSignal;
  /** Opens the sandbox that an install runs in. */
  open(layout: Layout): Sandbox;
}

/** Keeps each template with its dependencies installed. Several processes can share the folder. */
export class TemplateCache {
  private readonly options: TemplateCacheOptions;
  private readonly installs = new SharedWork<void>();

  constructor(options: TemplateCacheOptions) {
    this.options = options;
  }

  /** The folder to copy new projects from. */
  async prepared(template: Template, onProgress: (message: string) => void): Promise<string> {
    // Dependencies hold native code.
    const folder = join(this.options.folder, `${template.id}-${process.platform}-${process.arch}`);
    if (existsSync(folder)) return folder;

    onProgress("Installing the template's dependencies. This happens only once.");
    await this.installs.run(folder, onProgress, () => this.install(template, folder));
    return folder;
  }

  /** The folder appears by one rename, so it is either whole or absent. */
  private async install(template: Template, folder: string): Promise<void> {
    const layout = layoutOf(join(this.options.folder, `.installing-${randomUUID()}`));
    const sandbox = this.options.open(layout);
    try {
      await createFolders(layout);
      await installTemplate(sandbox, template, this.options.installTimeoutMs);
      // An install that is cut off may still exit with 0, as when it loses its network first.
      this.options.closed.throwIfAborted();
      await sandbox.stop();
      // If it is there by now, another process was quicker.
      await rename(layout.app, folder).catch((error) => hasCode(error, 'ENOTEMPTY', 'EEXIST') || Promise.reject(error));
    } finally {
      await sandbox.destroy();
    }
  }
}
