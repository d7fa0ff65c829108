import { twice } from '../async/twice.js';
import type { Gate } from '../gates/gate.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { UNPAID } from '../log/views.js';
import { expiryTimers, type Settlement } from '../log/waits.js';
import type { Lease } from '../ports/store.js';
import { hasCode } from '../protocol/errors.js';
import type { RunServices } from '../run/run-project.js';
import { Job, type Withdrawal } from './job.js';

interface WorkerOptions extends RunServices {
  leaseMs: number;
  /** Whether the store outlives this process, so that `stop` can leave runs in it for another. */
  handsOver: boolean;
  logOf(projectId: string): ProjectLog;
  /** The same, but it asks `waitsForStore`. */
  runLogOf(projectId: string): ProjectLog;
  /** A parked run's question or approval has reached its deadline. */
  onExpired(projectId: string, expiry: Settlement): void;
}

/** Takes the lease of each project that has work, and gives it a job. */
export class Worker {
  private readonly options: WorkerOptions;
  private readonly jobs = new Map<string, Job>();
  /** Clears the deadlines of a run that is parked here. They are in the log too, so any worker can set them again. */
  private readonly deadlines = new Map<string, () => void>();
  private readonly owed = new Map<string, Gate[]>();
  private draining = false;
  private stopped = false;

  constructor(options: WorkerOptions) {
    this.options = options;
  }

  hasJob(projectId: string): boolean {
    return this.jobs.has(projectId);
  }

  /** Whether to wait out an outage of the store, which is so for a run until this worker stops. The host is told once. */
  waitsForStore(projectId: string, error: unknown, attempt: number): boolean {
    const waits = !this.stopped && this.jobs.get(projectId)?.isWithdrawing === false;
    if (waits && attempt === 0) this.options.onError(error);
    return waits;
  }

  /** Handles one job from the queue. It never rejects. */
  work(projectId: string): Promise<void> {
    const { logOf, handsOver } = this.options;
    const log = logOf(projectId);
    return this.guarded(projectId, async () => {
      // The job may be for an abort or an edit that the bus has lost, or for a lease that ran out while this process slept.
      if (await this.jobs.get(projectId)?.keepGoing()) return;
      const found = await log.project();
      if (found && !found.activeRunId && (await readView(log, UNPAID)).size > 0) await this.underLease(log);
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
    for (const clear of this.deadlines.values()) clear();
  }

  private stopJob(job: Job): void {
    if (this.options.handsOver) void job.handOver();
    else job.abort();
  }

  private async guarded(projectId: string, work: () => Promise<unknown>): Promise<void> {
    const { lives, onError } = this.options;
    try {
      await work();
    } catch (error) {
      // After a takeover the run goes on elsewhere, and so does its preview. After any other fault, a sweep finds the run.
      if (hasCode(error, 'lease_lost') && !this.jobs.has(projectId)) await lives.abandon(projectId);
      onError(error);
    }
  }

  /** Gives nothing if another holds the lease. */
  private async underLease(log: ProjectLog, withdrawal?: Withdrawal): Promise<{ parkedAt?: number } | undefined> {
    const { leaseMs } = this.options;
    const { store } = log;
    const lease = await twice(() => store.acquireLease(log.projectId, leaseMs));
    if (!lease) return undefined;
    return {
      parkedAt: await this.runUnder(lease, withdrawal).finally(() => twice(() => store.releaseLease(lease))),
    };
  }

  /** If the run is left waiting for an answer, resolves with how far the log had got. */
  private async runUnder(lease: Lease, withdrawal?: Withdrawal): Promise<number | undefined> {
    const { projectId } = lease;
    const job = new Job({ ...this.options, log: this.options.runLogOf(projectId), lease, withdrawal, owed: this.owed });
    // A job of this process that is still here has lost its lease to another.
    this.jobs.get(projectId)?.abort();
    this.jobs.set(projectId, job);
    this.deadlines.get(projectId)?.();
    this.deadlines.delete(projectId);
    if (this.stopped) this.stopJob(job);
    try {
      await job.work();
    } finally {
      if (this.jobs.get(projectId) === job) this.jobs.delete(projectId);
    }
    if (!job.waits) return undefined;
    const clear = expiryTimers(job.writer.state.run, (expiry) => this.options.onExpired(projectId, expiry));
    this.deadlines.set(projectId, clear);
    return job.writer.position;
  }
}
