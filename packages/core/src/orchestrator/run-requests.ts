import { randomUUID } from 'node:crypto';
import { twice } from '../async/twice.js';
import { LogFollower } from '../log/follow.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunQueue } from '../ports/queue.js';
import type { ProjectRecord } from '../ports/store.js';
import type { ProjectTypes } from '../project-types/project-types.js';
import { BuildloopError, hasCode, toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent, EntryBody, EventOf } from '../protocol/events.js';
import { busy } from './commands/engine.js';
import type { Withdrawal } from './job.js';
import type { SendOptions } from './options.js';
import { maskEntry, type SecretSource, secretsOf } from './project-secrets.js';
import { type Settlement, settleQuestion } from './questions.js';
import type { Readers } from './readers.js';
import type { RunHandle } from './run-handle.js';
import type { Runner } from './runner.js';

export interface RunRequestsOptions {
  queue: RunQueue;
  runner: Runner;
  projectTypes: ProjectTypes;
  readers: Readers;
  secrets?: SecretSource;
  onEvent(projectId: string, event: BuildEvent): void;
  onError(error: unknown): void;
}

/** Writes prompts, answers and aborts to a project's log, and tells the queue of them. */
export class RunRequests {
  private readonly options: RunRequestsOptions;
  private readonly pending = new Set<Promise<unknown>>();
  private closed = false;

  constructor(options: RunRequestsOptions) {
    this.options = options;
  }

  active(log: ProjectLog): Promise<RunHandle | undefined> {
    const find = async (): Promise<RunHandle | undefined> => {
      const activeRunId = (await log.project())?.activeRunId;
      const started = activeRunId && (await findStart(log, ({ runId }) => runId === activeRunId));
      return started ? this.rejoin(log, started) : undefined;
    };
    return this.track(find());
  }

  /** Resolves with whether there was a run to abort. With `onlyRunId`, any other run is left alone. */
  async abort(log: ProjectLog, onlyRunId?: string): Promise<boolean> {
    return !this.closed && this.track(twice(() => this.abortRun(log, onlyRunId)));
  }

  settle(log: ProjectLog, settlement: Settlement): Promise<void> {
    const { queue, secrets, onEvent, onError } = this.options;
    const settled = secretsOf(secrets, log.projectId).then((known) =>
      settleQuestion(log, maskEntry(settlement, known), (entry) => onEvent(log.projectId, entry)),
    );
    // After a refusal too: the caller may be repeating an answer that was recorded when the queue was down.
    const enqueue = (): Promise<void> =>
      queue
        .enqueue(log.projectId)
        .catch((error: unknown) => (isPassing(error) ? onError(error) : queue.enqueue(log.projectId)));
    return this.track(settled.finally(enqueue));
  }

  /** Does nothing if an answer or an abort got in first. */
  expire(log: ProjectLog, questionId: string): void {
    if (this.closed) return;
    this.settle(log, { type: 'question_expired', questionId }).catch((error: unknown) => {
      if (!['question_closed', 'not_found'].includes(toErrorInfo(error).code)) this.options.onError(error);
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

  async start(
    log: ProjectLog,
    { projectId, prompt, type, model, actor, idempotencyKey }: SendOptions,
  ): Promise<RunHandle> {
    const { readers, secrets, onEvent, onError } = this.options;
    const runId = randomUUID();
    const request = { runId, prompt, model, actor: actor && { id: actor.id }, idempotencyKey };
    const started = {
      type: 'run_started',
      ...request,
      prompt: (await secretsOf(secrets, projectId)).mask(prompt),
    } as const;

    while (true) {
      const project = await projectOfType(log, type, this.options.projectTypes);
      const earlier = idempotencyKey && (await findStart(log, (entry) => entry.idempotencyKey === idempotencyKey));
      if (earlier && earlier.prompt === started.prompt) return this.rejoin(log, earlier);
      if (earlier)
        throw new BuildloopError('invalid_input', 'That idempotencyKey was sent with another prompt. Use a new key.');
      if (project.activeRunId) {
        await this.wakeWorker(projectId);
        throw busy(projectId);
      }

      const follower = new LogFollower(log, project.seq);
      let seq: number | undefined;
      try {
        // Subscribing first means that no delta is missed, and that a broken bus leaves no run behind.
        await follower.subscribe();
        seq = await log.append([started], { ifSeq: project.seq, activeRunId: runId, dueAt: 0 });
      } finally {
        if (seq === undefined) follower.close();
      }
      if (seq === undefined) continue;

      onEvent(projectId, { ...started, seq });
      follower.readTo(seq);
      const run = readers.run(runId, follower, () => void this.abort(log, runId).catch(onError));
      await this.enqueueRun(projectId, runId);
      return run;
    }
  }

  /** A queue that is only down loses nothing, since a sweep finds the run. Any other fault ends it. */
  private async enqueueRun(projectId: string, runId: string): Promise<void> {
    const { queue, runner, onError } = this.options;
    try {
      await queue.enqueue(projectId);
    } catch (error) {
      if (isPassing(error)) return onError(error);
      await runner.withdraw(projectId, { runId, outcome: { status: 'failed', error: toErrorInfo(error) } });
      throw error;
    }
  }

  /** A handle on a run that began earlier, and may have ended. */
  private async rejoin(log: ProjectLog, { runId, seq }: EventOf<'run_started'>): Promise<RunHandle> {
    const { readers, onError } = this.options;
    const follower = new LogFollower(log, seq - 1);
    await follower.subscribe();
    follower.catchUp();
    return readers.run(runId, follower, () => void this.abort(log, runId).catch(onError));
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
  private wakeWorker(projectId: string): Promise<void> {
    return this.options.queue.enqueue(projectId).catch(this.options.onError);
  }

  private track<T>(request: Promise<T>): Promise<T> {
    this.pending.add(request);
    return request.finally(() => this.pending.delete(request));
  }
}

const isPassing = (error: unknown): boolean => hasCode(error, 'queue_unavailable') && error.retryable;

/** The project, created if it is new. Throws if it is locked to another type. */
async function projectOfType(
  { store, projectId }: ProjectLog,
  type: string | undefined,
  types: ProjectTypes,
): Promise<ProjectRecord> {
  const project = await store.createProject({ id: projectId, type: types.named(type).name });
  if (types.named(type ?? project.type).name === project.type) return project;
  const message = `Project "${projectId}" is locked to type "${project.type}". For "${type}", use a new projectId.`;
  throw new BuildloopError('invalid_input', message);
}

async function findStart(
  log: ProjectLog,
  isIt: (entry: EventOf<'run_started'>) => boolean,
): Promise<EventOf<'run_started'> | undefined> {
  for await (const entry of log.read(0, undefined, ['run_started']))
    if (entry.type === 'run_started' && isIt(entry)) return entry;
  return undefined;
}
