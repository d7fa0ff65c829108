import { twice } from '../async/twice.js';
import { WorkspaceManager } from '../live/live-projects.js';
import { PreviewLink } from '../live/preview-link.js';
import { loggedUrl, PreviewRecorder } from '../live/preview-recorder.js';
import { openLedger, readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { CHECKPOINTS, FILES_AND_RUN } from '../log/views.js';
import type { Settlement } from '../log/waits.js';
import type { SandboxProvider } from '../ports/sandbox.js';
import type { Lease, Store } from '../ports/store.js';
import { toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import type { ProjectRunSettings } from '../run/run-project.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { Job, type Withdrawal } from './job.js';
import { WaitDeadlines } from './waits.js';

interface RunnerOptions {
  store: Store;
  sandbox: SandboxProvider;
  projectTypes: ProjectTypes;
  idleTimeoutMs: number;
  warmPool?: Readonly<Record<string, number>>;
  leaseMs: number;
  /** Whether the store outlives this process, so that `stop` can leave runs in it for another. */
  handsOver: boolean;
  settings: ProjectRunSettings;
  logOf(projectId: string): ProjectLog;
  onEvent(projectId: string, event: BuildEvent): void;
  /** A fault that no run's log can hold. */
  onError(error: unknown): void;
  /** The project's run has no worker, and its end could not be recorded. */
  onStranded(projectId: string, error: unknown): void;
  /** A parked run's question or approval has reached its deadline. */
  onExpired(projectId: string, expiry: Settlement): void;
  /** Another process has changed the files of a project whose sandbox is open here, or is looking at its preview. */
  showChange(projectId: string): Promise<void>;
}

/** The worker: it takes the lease of each project that has work, and gives it a job. */
export class Runner {
  readonly workspaces: WorkspaceManager;
  readonly previews: PreviewRecorder;
  readonly link: PreviewLink;
  private readonly options: RunnerOptions;
  private readonly jobs = new Map<string, Job>();
  private readonly deadlines: WaitDeadlines;
  private draining = false;
  private stopped = false;

  constructor(options: RunnerOptions) {
    this.options = options;
    this.previews = new PreviewRecorder({
      ...options,
      onAnnounced: (projectId) => this.link.tell(projectId, 'preview_started'),
    });
    this.deadlines = new WaitDeadlines(options.onExpired);
    this.workspaces = new WorkspaceManager({
      ...options,
      attend: (projectId) => {
        this.previews.forget(projectId);
        return this.link.attend(projectId);
      },
      treeOf: async (projectId) => (await readView(options.logOf(projectId), CHECKPOINTS)).tree,
      isNeeded: async (projectId) => {
        const log = options.logOf(projectId);
        const [{ run }, url] = await Promise.all([readView(log, FILES_AND_RUN), loggedUrl(log)]);
        return run === 'working' || (url !== undefined && url !== this.link.servedHere(projectId)?.url);
      },
      beforeLeaving: async (projectId, { mirror }) => {
        const files = await openLedger(options.logOf(projectId), FILES_AND_RUN);
        await mirror.sync(files, () => files.state.run !== 'working');
      },
      onPreviewChange: (projectId, state) => void this.previews.record(projectId, state).catch(options.onError),
    });
    this.link = new PreviewLink({ ...options, workspaces: this.workspaces, hasJob: (id) => this.jobs.has(id) });
  }

  jobOf(projectId: string): Job | undefined {
    return this.jobs.get(projectId);
  }

  /** Handles one job from the queue. It never rejects. */
  work(projectId: string): Promise<void> {
    const { logOf, handsOver } = this.options;
    const log = logOf(projectId);
    return this.guarded(projectId, async () => {
      // The job may be for an abort or an edit that the bus has lost.
      await this.jobs.get(projectId)?.catchUp();
      // A prompt or an answer that comes just as a run ends or parks finds the lease held, so its holder looks again.
      for (let parkedAt: number | undefined; !(this.stopped && handsOver); ) {
        const project = await log.project();
        if (!project?.activeRunId || project.seq === parkedAt) return;
        const turn = await this.underLease(log);
        if (!turn || (this.draining && handsOver)) return;
        parkedAt = turn.parkedAt;
      }
    });
  }

  /** Ends a run that has no worker. It starts no build, so a process that is no worker can do it. It never rejects. */
  withdraw(projectId: string, withdrawal: Withdrawal): Promise<void> {
    return this.guarded(projectId, () => this.underLease(this.options.logOf(projectId), withdrawal));
  }

  /** The runs in progress go on, and no other follows them if the store can keep it for another worker. */
  drain(): void {
    this.draining = true;
  }

  /** Hands over or aborts the runs in progress, and any that are still to start. */
  stop(): void {
    this.stopped = true;
    for (const job of this.jobs.values()) this.stopJob(job);
  }

  async close(): Promise<void> {
    this.deadlines.close();
    await this.workspaces.close().finally(() => this.previews.drained());
  }

  private stopJob(job: Job): void {
    if (this.options.handsOver) void job.handOver();
    else job.abort();
  }

  private async guarded(projectId: string, work: () => Promise<unknown>): Promise<void> {
    const { onError, onStranded } = this.options;
    try {
      await work();
    } catch (error) {
      // After a takeover the run goes on elsewhere, and so does its preview.
      const lostLease = toErrorInfo(error).code === 'lease_lost';
      if (!this.jobs.has(projectId))
        await (lostLease ? this.workspaces.abandon(projectId) : onStranded(projectId, error));
      onError(error);
    }
  }

  /** Gives nothing if another holds the lease. */
  private async underLease(log: ProjectLog, withdrawal?: Withdrawal): Promise<{ parkedAt?: number } | undefined> {
    const { store, leaseMs } = this.options;
    const lease = await twice(() => store.acquireLease(log.projectId, leaseMs));
    if (!lease) return undefined;
    return {
      parkedAt: await this.runUnder(lease, log, withdrawal).finally(() => twice(() => store.releaseLease(lease))),
    };
  }

  /** If the run is left waiting for an answer, resolves with how far the log had got. */
  private async runUnder(lease: Lease, log: ProjectLog, withdrawal?: Withdrawal): Promise<number | undefined> {
    const { options, workspaces, previews } = this;
    const { projectId } = lease;
    const job = new Job({
      ...options,
      log,
      lease,
      workspaces,
      previews,
      onEvent: (event) => options.onEvent(projectId, event),
    });
    // A job of this process that is still here has let its lease run out.
    this.jobs.get(projectId)?.abort();
    this.jobs.set(projectId, job);
    this.deadlines.clear(projectId);
    if (this.stopped) this.stopJob(job);
    try {
      await job.work(withdrawal);
    } finally {
      if (this.jobs.get(projectId) === job) this.jobs.delete(projectId);
    }
    if (!job.waits) return undefined;
    this.deadlines.set(projectId, job.writer.state.run);
    return job.writer.position;
  }
}
