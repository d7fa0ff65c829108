import { childController, sharedController } from '../async/abort.js';
import { Serial } from '../async/serial.js';
import { twice } from '../async/twice.js';
import { LogWriter } from '../log/log-writer.js';
import { ProjectLog } from '../log/project-log.js';
import { isWaiting } from '../log/questions.js';
import type { EventBus } from '../ports/bus.js';
import type { SandboxProvider } from '../ports/sandbox.js';
import type { Lease, Store } from '../ports/store.js';
import type { PreviewState } from '../ports/workspace.js';
import type { ErrorInfo } from '../protocol/errors.js';
import type { BuildEvent, EntryBody, RunOutcome } from '../protocol/events.js';
import { WorkspaceManager } from '../workspace/workspace-manager.js';
import { type ProjectResult, type ProjectRunSettings, runProject } from './project-run.js';
import { QuestionDeadlines } from './questions.js';

/** A dead worker's project is free again after this long. A live one renews three times as often. */
const LEASE_MS = 30_000;

const ABANDONED: ErrorInfo = {
  code: 'lease_lost',
  message: 'The run lost its worker before it ended. Send a prompt to carry on from where it stopped.',
};

export interface RunnerOptions {
  store: Store;
  bus: EventBus;
  sandbox: SandboxProvider;
  idleTimeoutMs: number;
  settings: ProjectRunSettings;
  onEvent(projectId: string, event: BuildEvent): void;
  /** A fault that no run's log can hold. */
  onError(error: unknown): void;
  /** The project's run has no worker, and its end could not be recorded. */
  onStranded(projectId: string, error: unknown): void;
  /** A parked run's question has reached its deadline. */
  onExpired(projectId: string, questionId: string): void;
}

/** A run that is to end with this error, and not to start. */
export interface Withdrawal {
  runId: string;
  error: ErrorInfo;
}

interface Job {
  writer: LogWriter;
  signal: AbortSignal;
  /** The preview entry that this run last recorded, as JSON. */
  announced?: string;
}

/** The worker: it takes a project's lease, runs what its log asks for, and records the end. */
export class Runner {
  readonly workspaces: WorkspaceManager;
  private readonly options: RunnerOptions;
  private readonly jobs = new Map<string, Job>();
  private readonly previewEntries = new Serial();
  private readonly deadlines: QuestionDeadlines;
  private readonly closing = sharedController();

  constructor(options: RunnerOptions) {
    this.options = options;
    this.deadlines = new QuestionDeadlines(options.onExpired);
    this.workspaces = new WorkspaceManager({
      ...options,
      onPreviewChange: (projectId, state) => void this.recordPreview(projectId, state).catch(options.onError),
    });
  }

  /** Handles one job from the queue. It never rejects. */
  async work(projectId: string, withdrawal?: Withdrawal): Promise<void> {
    const { store, bus, onError, onStranded } = this.options;
    const log = new ProjectLog(projectId, store, bus);
    try {
      // The job may be for an abort that the bus has lost.
      await this.jobs.get(projectId)?.writer.sync();
      // A prompt or an answer that comes just as a run ends or parks finds the lease held, so its holder looks again.
      for (let parkedAt: number | undefined; ; ) {
        const project = await log.project();
        if (!project?.activeRunId || project.seq === parkedAt) return;
        const lease = await twice(() => store.acquireLease(projectId, LEASE_MS));
        if (!lease) return;
        parkedAt = await this.runUnder(lease, log, withdrawal).finally(() => twice(() => store.releaseLease(lease)));
      }
    } catch (error) {
      if (!this.jobs.has(projectId)) onStranded(projectId, error);
      onError(error);
    }
  }

  /** Aborts the runs in progress, and any that are still to start. */
  abortAll(): void {
    this.closing.abort();
  }

  async close(): Promise<void> {
    this.deadlines.close();
    await this.workspaces.close().finally(() => this.previewEntries.drained());
  }

  /** If the run is left waiting for an answer, resolves with how far the log had got. */
  private async runUnder(lease: Lease, log: ProjectLog, withdrawal?: Withdrawal): Promise<number | undefined> {
    const { store, onEvent, onError } = this.options;
    const { projectId } = lease;
    const { controller, release } = childController(this.closing.signal);
    const writer = new LogWriter({
      log,
      lease,
      onAbortRequested: () => controller.abort(),
      onEvent: (event) => onEvent(projectId, event),
    });
    const job: Job = { writer, signal: controller.signal };
    const leave = (): unknown => this.jobs.get(projectId) === job && this.jobs.delete(projectId);
    this.jobs.set(projectId, job);
    const heartbeat = setInterval(() => {
      store
        .renewLease(lease, LEASE_MS)
        .then((held) => (held ? writer.sync() : controller.abort()))
        .catch(onError);
    }, LEASE_MS / 3);

    try {
      await writer.open();
      this.deadlines.clear(projectId);
      const { run } = writer.state;
      const staysParked = (): boolean => run.parked && isWaiting(run) && !run.abortRequested;
      if (run.finished) return undefined;
      if (!staysParked()) {
        const outcome = outcomeWithoutRunning(job, withdrawal);
        const result = outcome
          ? { ...outcome, usage: run.usage, changedFiles: run.changedFiles }
          : await this.run(projectId, job);
        await this.previewEntries.run(leave, projectId);
        await this.conclude(projectId, writer, result);
      }
      if (!staysParked()) return undefined;
      this.deadlines.set(projectId, run);
      return writer.position;
    } finally {
      leave();
      clearInterval(heartbeat);
      release();
      writer.close();
    }
  }

  private async conclude(projectId: string, writer: LogWriter, result: ProjectResult): Promise<void> {
    const { run } = writer.state;
    // Closing aborts the runs in progress, but one that has just asked is as good as parked.
    const closedAfterAsking = result.status === 'aborted' && !run.abortRequested && isWaiting(run);
    if (result.status === 'parked' || closedAfterAsking) {
      await writer.record({ type: 'run_parked', changedFiles: result.changedFiles });
      return;
    }
    await writer.finish(result);
    // The next prompt then looks for the sandbox afresh.
    if (result.error?.code === 'sandbox_lost') await this.workspaces.stop(projectId);
  }

  private run(projectId: string, { writer, signal }: Job): Promise<ProjectResult> {
    const announcePreview = (state: PreviewState): Promise<void> => this.recordPreview(projectId, state);
    return this.workspaces.use(
      projectId,
      (workspace) => runProject({ journal: writer, signal, workspace, announcePreview }, this.options.settings),
      (message) => writer.emit({ type: 'status', phase: 'installing', message }),
    );
  }

  /** A preview belongs to its project, so its changes are recorded between runs too. */
  private recordPreview(projectId: string, state: PreviewState): Promise<void> {
    const { store, bus, onEvent } = this.options;
    return this.previewEntries.run(async () => {
      const entry = previewEntry(state);
      const job = this.jobs.get(projectId);
      if (!entry || job?.announced === JSON.stringify(entry)) return;
      if (job) {
        await job.writer.record(entry);
        job.announced = JSON.stringify(entry);
      } else {
        const seq = await new ProjectLog(projectId, store, bus).append([entry]);
        onEvent(projectId, { ...entry, seq: seq as number });
      }
    }, projectId);
  }
}

function outcomeWithoutRunning({ writer, signal }: Job, withdrawal?: Withdrawal): RunOutcome | undefined {
  const { id, prompted, parked } = writer.state.run;
  if (withdrawal?.runId === id) return { status: 'failed', error: withdrawal.error };
  if (signal.aborted) return { status: 'aborted' };
  // Starting it again would repeat its prompt, and calls that may already have had their effect.
  return prompted && !parked ? { status: 'failed', error: ABANDONED } : undefined;
}

function previewEntry(state: PreviewState): EntryBody | undefined {
  if (state.status === 'running') return { type: 'preview_url', url: state.url };
  if (state.status === 'failed') return { type: 'preview_failed', message: state.message, logTail: state.logTail };
  return state.status === 'stopped' ? { type: 'preview_stopped' } : undefined;
}
