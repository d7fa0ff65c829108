import { Serial } from '../async/serial.js';
import { LogWriter } from '../log/log-writer.js';
import { ProjectLog } from '../log/project-log.js';
import type { EventBus } from '../ports/bus.js';
import type { SandboxProvider } from '../ports/sandbox.js';
import type { Lease, Store } from '../ports/store.js';
import type { PreviewState } from '../ports/workspace.js';
import type { BuildEvent, EntryBody } from '../protocol/events.js';
import { WorkspaceManager } from '../workspace/workspace-manager.js';
import { type ProjectRunSettings, runProject } from './project-run.js';

/** A dead worker's project is free again after this long. A live one renews three times as often. */
const LEASE_MS = 30_000;

export interface RunnerOptions {
  store: Store;
  bus: EventBus;
  sandbox: SandboxProvider;
  idleTimeoutMs: number;
  settings: ProjectRunSettings;
  onEvent(projectId: string, event: BuildEvent): void;
  /** A fault that no run's log can hold, with the project whose run it stranded, if any. */
  onError(error: unknown, strandedProjectId?: string): void;
}

interface Job {
  writer: LogWriter;
  controller: AbortController;
  /** The preview entry that this run last recorded, as JSON. */
  announced?: string;
}

/** The worker: it takes a project's lease, runs what its log asks for, and records the end. */
export class Runner {
  readonly workspaces: WorkspaceManager;
  private readonly options: RunnerOptions;
  private readonly jobs = new Map<string, Job>();
  private readonly previewEntries = new Serial();
  private closing = false;

  constructor(options: RunnerOptions) {
    this.options = options;
    this.workspaces = new WorkspaceManager({
      ...options,
      onPreviewChange: (projectId, state) => void this.recordPreview(projectId, state).catch(options.onError),
      onError: (error) => options.onError(error),
    });
  }

  /** Handles one job from the queue. It never rejects. */
  async work(projectId: string): Promise<void> {
    const { store } = this.options;
    try {
      // A prompt sent just after a run ends finds the lease still held, so its holder looks again.
      while ((await store.getProject(projectId))?.activeRunId) {
        const lease = await store.acquireLease(projectId, LEASE_MS);
        if (!lease) return;
        await this.runUnder(lease).finally(() => store.releaseLease(lease));
      }
    } catch (error) {
      this.options.onError(error, projectId);
    }
  }

  /** Aborts the runs in progress, and any that are still to start. */
  abortAll(): void {
    this.closing = true;
    for (const { controller } of this.jobs.values()) controller.abort();
  }

  async close(): Promise<void> {
    await this.workspaces.close();
    await this.previewEntries.run(() => {});
  }

  private async runUnder(lease: Lease): Promise<void> {
    const { store, bus, settings, onEvent, onError } = this.options;
    const { projectId } = lease;
    const controller = new AbortController();
    const writer = new LogWriter({
      log: new ProjectLog(projectId, store, bus),
      lease,
      onAbortRequested: () => controller.abort(),
      onEvent: (event) => onEvent(projectId, event),
    });
    const heartbeat = setInterval(() => {
      store
        .renewLease(lease, LEASE_MS)
        .then((held) => (held ? writer.sync() : controller.abort()))
        .catch(onError);
    }, LEASE_MS / 3);

    try {
      await writer.open();
      if (writer.state.run.finished) return;
      this.jobs.set(projectId, { writer, controller });
      if (this.closing) controller.abort();
      if (controller.signal.aborted) {
        return await writer.finish({ status: 'aborted', usage: writer.state.run.usage, changedFiles: [] });
      }

      const result = await this.workspaces.use(
        projectId,
        (workspace) =>
          runProject(
            {
              journal: writer,
              signal: controller.signal,
              workspace,
              announcePreview: ({ preview }) => this.recordPreview(projectId, preview.state),
            },
            settings,
          ),
        (message) => writer.emit({ type: 'status', phase: 'installing', message }),
      );
      await this.previewEntries.run(() => this.jobs.delete(projectId));
      await writer.finish(result);
      // The next prompt then looks for the sandbox afresh.
      if (result.error?.code === 'sandbox_lost') await this.workspaces.stop(projectId);
    } finally {
      this.jobs.delete(projectId);
      clearInterval(heartbeat);
      writer.close();
    }
  }

  /** A preview belongs to its project, so its changes are recorded between runs too. */
  private recordPreview(projectId: string, state: PreviewState): Promise<void> {
    const { store, bus, onEvent } = this.options;
    return this.previewEntries.run(async () => {
      const entry = previewEntry(state);
      const job = this.jobs.get(projectId);
      if (!entry || job?.announced === JSON.stringify(entry)) return;
      if (job) {
        job.announced = JSON.stringify(entry);
        await job.writer.record(entry);
      } else {
        const seq = await new ProjectLog(projectId, store, bus).append([entry]);
        onEvent(projectId, { ...entry, seq: seq as number });
      }
    });
  }
}

function previewEntry(state: PreviewState): EntryBody | undefined {
  if (state.status === 'running') return { type: 'preview_url', url: state.url };
  if (state.status === 'failed') return { type: 'preview_failed', message: state.message, logTail: state.logTail };
  return state.status === 'stopped' ? { type: 'preview_stopped' } : undefined;
}
