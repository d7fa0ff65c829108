import { sharedController, untilAborted, withDeadline } from '../async/abort.js';
import { Wakeup } from '../async/wakeup.js';
import type { Gate } from '../gates/gate.js';
import { LogWriter } from '../log/log-writer.js';
import type { ProjectLog } from '../log/project-log.js';
import { isWaiting, mayHaveBegun, nextDeadline, replyTo, userRefusal } from '../log/waits.js';
import type { Parked } from '../loop/loop.js';
import { presentModel } from '../loop/models.js';
import type { Lease } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody, RunOutcome } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { Charges } from '../run/charges.js';
import { type RunServices, runProject } from '../run/run-project.js';
import { isRepeatable, lostResult } from '../run/step.js';

/** A run that has taken this many workers down with it would take the next one too. */
const MAX_CRASHES = 3;
/** On a handover, calls in progress have this long to finish before they are interrupted. */
const HANDOVER_GRACE_MS = 10_000;

/** A run that is to end, and not to go on. */
export interface Withdrawal {
  runId: string;
  outcome: RunOutcome;
}

interface JobOptions extends RunServices {
  log: ProjectLog;
  lease: Lease;
  leaseMs: number;
  withdrawal?: Withdrawal;
  owed: Map<string, Gate[]>;
}

/** One worker's time with a project, under one lease. It takes the run as far as it can go, and records how it stopped. */
export class Job {
  readonly log: ProjectLog;
  readonly writer: LogWriter;
  readonly charges: Charges;
  private readonly options: JobOptions;
  private readonly controller = sharedController();
  private readonly progress = new Wakeup();
  private hasSandbox = false;
  private handingOver = false;

  constructor(options: JobOptions) {
    this.options = options;
    this.log = options.log;
    this.writer = new LogWriter({
      ...options,
      onAbortRequested: () => this.controller.abort(),
      onRecorded: () => this.progress.notify(),
      isCharged: options.gates.some((gate) => gate.charge),
    });
    this.charges = new Charges({ ...options, writer: this.writer });
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Whether the run has given up its worker, and needs none until the user has settled something. */
  get waits(): boolean {
    const { run } = this.writer.state;
    return run.parked && isWaiting(run) && !run.abortRequested;
  }

  get isWithdrawing(): boolean {
    return this.options.withdrawal !== undefined;
  }

  async work(): Promise<void> {
    const { lives, withdrawal } = this.options;
    const { writer } = this;
    const { projectId } = this.log;
    const stopHeartbeat = this.startHeartbeat();
    try {
      await writer.open();
      if (writer.state.run.finished) return void (withdrawal ?? (await this.charges.settle()));
      if (this.waits) return;
      if (withdrawal && withdrawal.runId !== writer.state.run.id) return;
      await this.resume();
      await lives.duringRun(projectId, writer, async () => {
        lives.recorder.attach(projectId, writer);
        const outcome = withdrawal?.outcome ?? this.outcomeWithoutRunning() ?? (await runProject(this, this.options));
        await lives.recorder.detach(projectId, writer);
        await this.conclude(outcome);
      });
    } finally {
      stopHeartbeat();
      writer.close();
      await lives.recorder.detach(projectId, writer);
    }
  }

  /** Renews the lease, even one that has run out. Gives whether it holds, and the run is at work under it. */
  async keepGoing(): Promise<boolean> {
    const { log, lease, leaseMs } = this.options;
    if (!(await log.store.renewLease(lease, leaseMs))) return false;
    await this.catchUp();
    return !this.isWithdrawing;
  }

  abort(): void {
    this.controller.abort();
  }

  /** Stops at the end of the step's calls, and leaves the run for another worker. */
  async handOver(): Promise<void> {
    const { state } = this.writer;
    const { signal, release } = withDeadline(this.signal, HANDOVER_GRACE_MS);
    try {
      await untilAborted(this.writer.sync(), signal);
      const isInCalls = (): boolean => this.hasSandbox && state.run.openCalls.length > 0 && !isWaiting(state.run);
      while (isInCalls()) await untilAborted(this.progress.next(), signal);
    } catch {
      // The calls are interrupted instead.
    }
    release();
    this.handingOver = true;
    this.controller.abort(new BuildloopError('closed', 'The run is being handed over.'));
  }

  onOpened(): void {
    this.hasSandbox = true;
  }

  /** The worker that took over destroyed this one's sandbox, and its own must be left alone. */
  async beforeReplacing(): Promise<void> {
    await this.log.retrying(() => this.renewLease());
    this.options.lives.recorder.attach(this.log.projectId, this.writer);
  }

  /** Folds in what others have appended, and passes the user's edits on to the sandbox. */
  private async catchUp(): Promise<void> {
    await this.writer.sync();
    if (this.hasSandbox) await this.options.lives.showChange(this.log.projectId);
  }

  /** A beat that is under way at the stop may find the lease released, which is no loss, or the sandbox in other hands. */
  private startHeartbeat(): () => void {
    const { leaseMs, onError } = this.options;
    let isStopped = false;
    const beat = async (): Promise<void> => {
      try {
        await this.renewLease();
        if (!isStopped) await this.catchUp();
      } catch (error) {
        if (!isStopped) onError(error);
      }
    };
    const timer = setInterval(beat, leaseMs / 3);
    return () => {
      isStopped = true;
      clearInterval(timer);
    };
  }

  private async renewLease(): Promise<void> {
    const { log, lease, leaseMs } = this.options;
    if (await log.store.renewLease(lease, leaseMs)) return;
    const error = new BuildloopError(
      'lease_lost',
      `This worker no longer holds the lease on project "${log.projectId}".`,
    );
    this.controller.abort(error);
    throw error;
  }

  /** Records that a run goes on after parking or a crash. A dead worker's sandbox is replaced, since it may not be dead. */
  private async resume(): Promise<void> {
    const { lease, loopSettings, lives, projectTypes } = this.options;
    const { run } = this.writer.state;
    const crashed = !run.parked && (run.prompted || lease.tookOver);
    if (run.parked) await this.writer.record({ type: 'run_resumed', runId: run.id, crashed: false });
    if (!crashed) return;

    const { type } = await this.log.existing();
    // A worker that lacks the type goes on to fail the run, with that reason.
    const specs = projectTypes.has(type) ? projectTypes.toolsOf(type).specs() : [];
    const begun = mayHaveBegun(run) ? run.openCalls : [];
    const isSettled = (call: ToolCall): boolean =>
      Boolean(call.inputError || replyTo(call, run) || userRefusal(call, run));
    const lost = begun.filter((call) => !isSettled(call) && !isRepeatable(call, specs));
    const wasStreaming = run.prompted && run.openCalls.length === 0 && !run.stopped;
    await this.writer.record(
      { type: 'run_resumed', runId: run.id, crashed },
      ...(wasStreaming ? [{ type: 'step_discarded', model: presentModel(loopSettings.models, run).id } as const] : []),
      ...lost.map((call): EntryBody => ({ type: 'tool_result', ...lostResult(call) })),
    );
    await lives.discard(this.log.projectId);
  }

  private outcomeWithoutRunning(): RunOutcome | undefined {
    const { crashes } = this.writer.state.run;
    if (this.signal.aborted) return { status: 'aborted' };
    if (crashes < MAX_CRASHES) return undefined;
    const message = `The run lost its worker ${crashes} times, so it was stopped. Its finished steps are saved.`;
    return { status: 'failed', error: { code: 'worker_crashed', message } };
  }

  private async conclude(outcome: RunOutcome | Parked): Promise<void> {
    const { writer } = this;
    const handedOver = this.handingOver && outcome.status === 'aborted' && !writer.state.run.abortRequested;
    if (outcome.status !== 'parked' && !handedOver) return writer.finish(outcome);
    await writer.commit(({ run }) => ({
      entries: [{ type: 'run_parked' }],
      dueAt: isWaiting(run) && !run.abortRequested ? nextDeadline(run) : 0,
    }));
  }
}
