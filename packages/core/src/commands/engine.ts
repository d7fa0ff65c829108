import type { z } from 'zod';
import { type StoredFile, storedLink, versionOf } from '../files/blobs.js';
import type { ProjectWorkspace } from '../live/live-project.js';
import { SyncedWorkspace } from '../live/project-handle.js';
import { type Ledger, openLedger } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { FILES_AND_RUN, type FilesAndRun } from '../log/views.js';
import type { Store } from '../ports/store.js';
import { BuildloopError, checkInput, hasCode } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import { type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import type { Runner } from '../worker/worker.js';
import { projectIdSchema } from './inputs.js';

interface EngineOptions {
  store: Store;
  runner: Runner;
  projectTypes: ProjectTypes;
  secrets?: SecretSource;
  /** Aborts when the orchestrator starts to close. */
  closing: AbortSignal;
  logOf(projectId: string): ProjectLog;
  onEvent(projectId: string, event: BuildEvent): void;
  onError(error: unknown): void;
  onDeleted(projectId: string): void;
}

export function busy(projectId: string): BuildloopError {
  const message = `Project "${projectId}" has a run in progress. Wait for its result or abort it. A prompt can also steer it, or be queued.`;
  return new BuildloopError('busy', message, { retryable: true });
}

/** What the groups of commands share. */
export class Engine {
  readonly options: EngineOptions;
  private readonly pending = new Set<Promise<unknown>>();

  constructor(options: EngineOptions) {
    this.options = options;
  }

  /** Checks a command's input, and keeps the store open until the command is done. */
  async command<T>(name: string, input: [schema: z.ZodType, value: unknown], work: () => Promise<T>): Promise<T> {
    this.options.closing.throwIfAborted();
    checkInput(name, ...input);
    const result = work();
    this.pending.add(result);
    return result.finally(() => this.pending.delete(result));
  }

  logOf(projectId: string): ProjectLog {
    checkInput('projectId', projectIdSchema, projectId);
    return this.options.logOf(projectId);
  }

  /** The project's files, read from the store alone. */
  filesOf(projectId: string): Promise<Ledger<FilesAndRun>> {
    return openLedger(this.logOf(projectId), FILES_AND_RUN);
  }

  /** The files that a new project of a type starts with. */
  async templateFiles(type: string): Promise<StoredFile[]> {
    const { projectTypes, closing: signal } = this.options;
    const { files, links = [] } = await projectTypes.templateOf(type, { signal });
    return [
      ...files.map(({ path, bytes, mode }) => ({ path, bytes, file: versionOf(bytes, mode) })),
      ...links.map(storedLink),
    ];
  }

  /** Opens a sandbox that holds the project's files, and does `work` in it: again in another, if that one is lost. */
  async inSandbox<T>(
    projectId: string,
    work: (workspace: ProjectWorkspace, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { runner, closing: signal } = this.options;
    const { workspaces } = runner;
    const ledger = await this.filesOf(projectId);
    const assertNoWorker = async (): Promise<void> => {
      await ledger.sync();
      if (ledger.state.run === 'working') throw busy(projectId);
    };
    await assertNoWorker();
    const secrets = await secretsOf(this.options.secrets, projectId);
    const log = this.logOf(projectId);
    const synced = new SyncedWorkspace({
      log,
      ledger,
      workspaces,
      secrets,
      signal,
      isSafe: () => ledger.state.run !== 'working',
      beforeReplacing: assertNoWorker,
    });

    let result: T | undefined;
    await workspaces.keepAwake(projectId, () =>
      synced.open(async (workspace) => {
        await assertNoWorker();
        result = await work(workspace, signal);
      }),
    );
    return result as T;
  }

  /** Shows a change of the stored files in the preview, whichever process serves it. The change stands even if that fails. */
  showChange(projectId: string): Promise<void> {
    this.options.runner.link.tell(projectId, 'files_changed');
    return this.showChangeHere(projectId);
  }

  /** Brings the store and this process's sandbox in line, if it has one open. */
  async showChangeHere(projectId: string): Promise<void> {
    const { runner, onError } = this.options;
    const job = runner.jobOf(projectId);
    if (job?.workspace && !job.writer.state.run.finished && !job.writer.state.run.parked)
      return job.catchUp().catch(onError);
    if (!runner.workspaces.ifOpen(projectId)) return;
    await this.inSandbox(projectId, async (workspace, signal) => {
      // An install may follow, which the caller need not wait for.
      if (workspace.preview.state.status !== 'stopped') workspace.refreshPreview({ signal }).catch(() => {});
    }).catch((error: unknown) => hasCode(error, 'busy', 'closed') || onError(error));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.pending);
  }
}
