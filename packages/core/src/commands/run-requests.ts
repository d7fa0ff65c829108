import { twice } from '../async/twice.js';
import type { ProjectLog } from '../log/project-log.js';
import type { Settlement } from '../log/waits.js';
import type { RunQueue } from '../ports/queue.js';
import { hasCode, toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent, EntryBody } from '../protocol/events.js';
import { maskEntry, type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Withdrawal } from '../worker/job.js';
import { settleWait } from '../worker/waits.js';
import type { Runner } from '../worker/worker.js';

interface RunRequestsOptions {
  queue: RunQueue;
  runner: Runner;
  secrets?: SecretSource;
  onEvent(projectId: string, event: BuildEvent): void;
  onError(error: unknown): void;
}

/** Writes answers, decisions and aborts to a project's log, and tells the queue when there is work. */
export class RunRequests {
  private readonly options: RunRequestsOptions;
  private readonly pending = new Set<Promise<unknown>>();
  private closed = false;

  constructor(options: RunRequestsOptions) {
    this.options = options;
  }

  /** Resolves with whether there was a run to abort. With `onlyRunId`, any other run is left alone. */
  async abort(log: ProjectLog, onlyRunId?: string): Promise<boolean> {
    return this.whileOpen(() => twice(() => this.abortRun(log, onlyRunId)));
  }

  /** For what a run's handle may ask after `close`, which then does nothing. */
  async whileOpen(request: () => Promise<boolean>): Promise<boolean> {
    return !this.closed && this.track(request());
  }

  settle(log: ProjectLog, settlement: Settlement): Promise<void> {
    const { queue, secrets, onError } = this.options;
    const settled = secretsOf(secrets, log.projectId).then((known) => settleWait(log, masked(settlement, known)));
    // After a refusal too: the caller may be repeating an answer that was recorded when the queue was down.
    const enqueue = (): Promise<void> =>
      queue
        .enqueue(log.projectId)
        .catch((error: unknown) => (isPassing(error) ? onError(error) : queue.enqueue(log.projectId)));
    return this.track(settled.finally(enqueue));
  }

  /** Does nothing if an answer or an abort got in first. */
  expire(log: ProjectLog, expiry: Settlement): void {
    if (this.closed) return;
    this.settle(log, expiry).catch((error: unknown) => {
      if (!hasCode(error, 'question_closed', 'approval_closed', 'not_found')) this.options.onError(error);
    });
  }

  /** Fails a run that has waited too long for a worker. */
  async giveUp(log: ProjectLog, waitedMs: number): Promise<void> {
    const runId = (await log.project())?.activeRunId;
    const message = `No worker took the run within ${waitedMs / 1000} s. Its finished steps are saved. Try again later.`;
    if (runId)
      await this.withdraw(log, { runId, outcome: { status: 'failed', error: { code: 'queue_timeout', message } } });
  }

  /** Waits for the requests in progress. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(this.pending);
  }

  /** A queue that is only down loses nothing, since a sweep finds the run. Any other fault ends it. */
  async enqueueRun(projectId: string, runId: string): Promise<void> {
    const { queue, runner, onError } = this.options;
    try {
      await queue.enqueue(projectId);
    } catch (error) {
      if (isPassing(error)) return onError(error);
      await runner.withdraw(projectId, { runId, outcome: { status: 'failed', error: toErrorInfo(error) } });
      throw error;
    }
  }

  private async abortRun(log: ProjectLog, onlyRunId?: string): Promise<boolean> {
    // Under `ifSeq`, because the entry makes the project due, which must not outlast the run.
    for (let seq: number | undefined; seq === undefined; ) {
      const project = await log.project();
      const runId = project?.activeRunId;
      if (!runId || runId !== (onlyRunId ?? runId)) return false;
      const entry: EntryBody = { type: 'abort_requested', runId };
      seq = await log.append([entry], { ifSeq: project.seq, dueAt: 0 });
      if (seq === undefined) continue;
      this.options.onEvent(log.projectId, { ...entry, seq });
      // A run that is queued or parked must not wait for a free worker in order to end.
      await this.withdraw(log, { runId, outcome: { status: 'aborted' } });
    }
    return true;
  }

  /** A job that came while this held the lease was turned away, so what is still to do is queued again. */
  private async withdraw(log: ProjectLog, withdrawal: Withdrawal): Promise<void> {
    const { runner } = this.options;
    if (!runner.jobOf(log.projectId)) await runner.withdraw(log.projectId, withdrawal);
    if ((await log.project())?.activeRunId) await this.wakeWorker(log.projectId);
  }

  /** A run that an outage left without a worker would keep its project busy. For any other, a spare job is harmless. */
  wakeWorker(projectId: string): Promise<void> {
    return this.options.queue.enqueue(projectId).catch(this.options.onError);
  }

  private track<T>(request: Promise<T>): Promise<T> {
    this.pending.add(request);
    return request.finally(() => this.pending.delete(request));
  }
}

const isPassing = (error: unknown): boolean => hasCode(error, 'queue_unavailable') && error.retryable;

/** Elsewhere a `reason` is the engine's own word, which `maskEntry` leaves alone. */
function masked(settlement: Settlement, secrets: Secrets): Settlement {
  return 'reason' in settlement && settlement.reason
    ? { ...settlement, reason: secrets.mask(settlement.reason) }
    : maskEntry(settlement, secrets);
}
