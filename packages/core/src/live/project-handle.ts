import { untilAborted } from '../async/abort.js';
import type { ProjectLog } from '../log/project-log.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Secrets } from '../secrets/secrets.js';
import type { ProjectWorkspace } from './live-project.js';
import type { WorkspaceManager } from './live-projects.js';
import type { FileLedger } from './mirror.js';

/** A provider that loses this many in a row is broken, and each one costs the host. */
const MAX_REPLACEMENTS = 3;

interface SyncedWorkspaceOptions {
  log: ProjectLog;
  ledger: FileLedger;
  workspaces: WorkspaceManager;
  secrets: Secrets;
  signal: AbortSignal;
  /** Whether the sandbox may be brought in line with this state. */
  isSafe?(): boolean;
  /** Throws if this process has no right to replace the sandbox any more. */
  beforeReplacing?(): Promise<void>;
  onProgress?(message: string): void;
}

/** Gives one run or command a sandbox that holds the project's files, and another whenever that one is lost. */
export class SyncedWorkspace {
  private readonly options: SyncedWorkspaceOptions;
  private replacements = 0;

  constructor(options: SyncedWorkspaceOptions) {
    this.options = options;
  }

  /** `prepare` is done again on each new sandbox. */
  async open(prepare: (workspace: ProjectWorkspace) => Promise<unknown>): Promise<ProjectWorkspace> {
    const { log, ledger, workspaces, secrets, signal, isSafe, onProgress } = this.options;
    while (true) {
      const stale = workspaces.ifOpen(log.projectId);
      if (stale && stale.sandboxId !== (await log.existing()).sandboxId) await workspaces.abandon(log.projectId);

      let workspace: ProjectWorkspace | undefined;
      try {
        workspace = await untilAborted(workspaces.getOrCreate(log.projectId, onProgress), signal);
        workspace.useSecrets(secrets);
        await untilAborted(workspace.mirror.sync(ledger, isSafe), signal);
        await untilAborted(prepare(workspace), signal);
        if (!(await untilAborted(workspace.isLost(), signal))) return workspace;
      } catch (error) {
        // Something that no checkpoint holds may be in the way of a file, and a new sandbox is rid of it.
        const code = error instanceof BuildloopError && error.code;
        if (code !== 'sandbox_lost' && !(workspace && (code === 'file_error' || code === 'outside_project')))
          throw error;
        if (code !== 'sandbox_lost' && this.replacements > 0) throw error;
      }
      await this.giveUp(workspace);
    }
  }

  /** Discards a sandbox, so that `open` makes another. It throws once that has happened too often. */
  async giveUp(workspace: ProjectWorkspace | undefined): Promise<void> {
    const { log, workspaces, beforeReplacing, onProgress } = this.options;
    await beforeReplacing?.();
    if (workspace) await workspaces.discard(log.projectId, workspace.sandboxId);
    if (++this.replacements > MAX_REPLACEMENTS) {
      const message = `The sandbox was lost ${this.replacements} times. The project's files are safe. Check the sandbox provider, and try again.`;
      throw new BuildloopError('sandbox_lost', message, { retryable: true });
    }
    onProgress?.('The sandbox was lost. Restoring the project in a new one');
  }
}
