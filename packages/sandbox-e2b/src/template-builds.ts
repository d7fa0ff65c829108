import { setTimeout as sleep } from 'node:timers/promises';
import { BuildloopError, type Template } from '@buildloop/core';
import { SharedWork } from '@buildloop/sandbox-kit';
import type { Account } from './account.js';
import type { Settings } from './options.js';
import { type BuildEnding, runBuild } from './run-build.js';
import { templateName } from './template-recipe.js';

const RETRY_MS = 2_000;

/** Builds each project template's E2B template when it is first needed. Several processes can share the account. */
export class TemplateBuilds {
  private readonly settings: Settings;
  private readonly closed: AbortSignal;
  private readonly work = new SharedWork<void>();
  /** By name. Each is a new object, so a caller can tell that a build has ended since it last looked. */
  private readonly latest = new Map<string, { ending: BuildEnding }>();

  constructor(settings: Settings, closed: AbortSignal) {
    this.settings = settings;
    this.closed = closed;
  }

  /**
   * `create` gives nothing while E2B has no finished build. Nothing else tells that: a name is listed from the start of
   * its first build, even if that fails.
   */
  async use<Created>(
    account: Account,
    { template, onProgress }: { template: Template; onProgress(message: string): void },
    create: (name: string) => Promise<Created | undefined>,
  ): Promise<Created> {
    const { settings, closed: signal, latest } = this;
    const name = templateName(template, settings);
    const before = latest.get(name);
    const first = await create(name);
    if (first) return first;

    if (latest.get(name) === before) {
      await this.work.run(name, onProgress, async (report) => {
        latest.set(name, { ending: await runBuild(account, { template, settings, signal, onProgress: report }) });
      });
    }
    // To build again would cancel the other process's build in turn.
    const isWaiting = latest.get(name)?.ending === 'superseded';
    if (isWaiting) onProgress('Waiting for another process to build the sandbox template.');
    const deadline = Date.now() + (isWaiting ? settings.installTimeoutMs : 0);
    while (true) {
      const created = await create(name);
      if (created) return created;
      if (Date.now() >= deadline) break;
      await sleep(RETRY_MS, undefined, { signal });
    }
    const message = `No build of the E2B template ${name} has become usable. Look at its builds in E2B's dashboard, and try again.`;
    throw new BuildloopError('install_failed', message, { retryable: true });
  }
}
