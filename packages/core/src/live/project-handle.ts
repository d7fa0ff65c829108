import { untilAborted } from '../async/abort.js';
import type { ProjectLog } from '../log/project-log.js';
import type { Sandbox } from '../ports/sandbox.js';
import type { Workspace } from '../ports/workspace.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Secrets } from '../secrets/secrets.js';
import type { LiveProject } from './live-project.js';
import type { FileLedger } from './mirror.js';

/** A provider that loses this many in a row is broken, and each one costs the host. */
const MAX_REPLACEMENTS = 3;

export interface OpenRequest {
  onProgress?(message: string): void;
  /** The project's sandbox, if the caller has connected to it already. */
  sandbox?: Sandbox;
}

/** What `LiveProjects` does for a handle. */
interface Source {
  ifOpen(projectId: string): LiveProject | undefined;
  getOrCreate(projectId: string, request: OpenRequest): Promise<LiveProject>;
  abandon(projectId: string): Promise<void>;
  discard(projectId: string, only: string): Promise<void>;
}

interface ProjectHandleOptions {
  log: ProjectLog;
  ledger: FileLedger;
  secrets: Secrets;
  signal: AbortSignal;
  /** Done on each sandbox, once it holds the files. */
  prepare(live: LiveProject): Promise<unknown>;
  /** Throws if this process has no right to replace the sandbox any more. */
  beforeReplacing(): Promise<void>;
  onProgress?(message: string): void;
}

/** Gives one run or command a sandbox that holds the project's files, and another whenever that one is lost. */
export class ProjectHandle {
  /** Set by `open`, and again by each replacement. */
  live!: LiveProject;
  /** It stays the same object when the sandbox under it is replaced. */
  readonly workspace: Workspace;
  private readonly source: Source;
  private readonly options: ProjectHandleOptions;
  private replacements = 0;

  constructor(source: Source, options: ProjectHandleOptions) {
    const current = (): Workspace => this.live.workspace;
    this.source = source;
    this.options = options;
    this.workspace = {
      get files() {
        return current().files;
      },
      get preview() {
        return current().preview;
      },
      run: (command, given) => current().run(command, given),
      addPackages: (packages, given) => current().addPackages(packages, given),
    };
  }

  async open(): Promise<void> {
    const { source } = this;
    const { log, ledger, secrets, signal, prepare, onProgress } = this.options;
    while (true) {
      const stale = source.ifOpen(log.projectId);
      if (stale && stale.sandboxId !== (await log.existing()).sandboxId) await source.abandon(log.projectId);
      signal.throwIfAborted();

      let live: LiveProject | undefined;
      try {
        live = await untilAborted(source.getOrCreate(log.projectId, { onProgress }), signal);
        live.useSecrets(secrets);
        await untilAborted(live.sync(ledger), signal);
        await untilAborted(prepare(live), signal);
        this.live = live;
        if (!(await untilAborted(live.isLost(), signal))) return;
      } catch (error) {
        // Something that no checkpoint holds may be in the way of a file, and a new sandbox is rid of it.
        const isInTheWay = live && this.replacements === 0 && hasCode(error, 'file_error', 'outside_project');
        if (!isInTheWay && !hasCode(error, 'sandbox_lost')) throw error;
      }
      await this.giveUp(live);
    }
  }

  /** Returns whether it had to. What had not been committed is gone then. */
  async replaceIfLost(): Promise<boolean> {
    if (!(await this.live.isLost())) return false;
    await this.giveUp(this.live);
    await this.open();
    return true;
  }

  private async giveUp(live: LiveProject | undefined): Promise<void> {
    const { log, beforeReplacing, onProgress } = this.options;
    await beforeReplacing();
    if (live) await this.source.discard(log.projectId, live.sandboxId);
    if (++this.replacements > MAX_REPLACEMENTS) {
      const message = `The sandbox was lost ${this.replacements} times. The project's files are safe. Check the sandbox provider, and try again.`;
      throw new BuildloopError('sandbox_lost', message, { retryable: true });
    }
    onProgress?.('The sandbox was lost. Restoring the project in a new one');
  }
}
