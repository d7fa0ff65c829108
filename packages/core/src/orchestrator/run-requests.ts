import { randomUUID } from 'node:crypto';
import { twice } from '../async/twice.js';
import { LogFollower } from '../log/follow.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunQueue } from '../ports/queue.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError, toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent, EntryBody, Run } from '../protocol/events.js';
import { projectTypeNamed } from '../workspace/workspace-manager.js';
import type { SendOptions } from './options.js';
import { type Settlement, settleQuestion } from './questions.js';
import type { Readers } from './readers.js';
import type { Runner } from './runner.js';

export interface RunRequestsOptions {
  queue: RunQueue;
  runner: Runner;
  readers: Readers;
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

  start(log: ProjectLog, options: SendOptions): Promise<Run> {
    return this.track(this.startRun(log, options));
  }

  /** Resolves with whether there was a run to abort. With `onlyRunId`, any other run is left alone. */
  async abort(log: ProjectLog, onlyRunId?: string): Promise<boolean> {
    return !this.closed && this.track(twice(() => this.abortRun(log, onlyRunId)));
  }

  settle(log: ProjectLog, settlement: Settlement): Promise<void> {
    const { queue, onEvent } = this.options;
    const settled = settleQuestion(log, settlement).then((entry) => onEvent(log.projectId, entry));
    // After a refusal too: the caller may be repeating an answer that was recorded when the queue was down.
    return this.track(settled.finally(() => twice(() => queue.enqueue(log.projectId))));
  }

  /** Does nothing if an answer or an abort got in first. */
  expire(log: ProjectLog, questionId: string): void {
    if (this.closed) return;
    this.settle(log, { type: 'question_expired', questionId }).catch((error: unknown) => {
      if (!['question_closed', 'not_found'].includes(toErrorInfo(error).code)) this.options.onError(error);
    });
  }

  /** Waits for the requests in progress. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(this.pending);
  }

  private async startRun(log: ProjectLog, { projectId, prompt, type, model }: SendOptions): Promise<Run> {
    const { queue, runner, readers, onEvent, onError } = this.options;
    const runId = randomUUID();
    const started: EntryBody = { type: 'run_started', runId, prompt, model };

    while (true) {
      const project = await this.idleProject(log, type);
      const follower = new LogFollower(log, project.seq);
      let seq: number | undefined;
      try {
        // Subscribing first means that no delta is missed, and that a broken bus leaves no run behind.
        await follower.subscribe();
        seq = await log.append([started], { ifSeq: project.seq, activeRunId: runId });
      } finally {
        if (seq === undefined) follower.close();
      }
      if (seq === undefined) continue;

      onEvent(projectId, { ...started, seq });
      follower.readTo(seq);
      const run = readers.run(runId, follower, () => void this.abort(log, runId).catch(onError));
      try {
        await queue.enqueue(projectId);
        return run;
      } catch (error) {
        await runner.work(projectId, { runId, error: toErrorInfo(error) });
        throw error;
      }
    }
  }

  /** The project, created if it is new. Throws unless it can take a prompt for this type. */
  private async idleProject({ store, projectId }: ProjectLog, type: string | undefined): Promise<ProjectRecord> {
    const project = await store.createProject({ id: projectId, type: projectTypeNamed(type ?? 'web').name });
    if (type !== undefined && type !== project.type) {
      const message = `Project "${projectId}" is locked to type "${project.type}". For "${type}", use a new projectId.`;
      throw new BuildloopError('invalid_input', message);
    }
    if (!project.activeRunId) return project;
    await this.wakeWorker(projectId);
    const message = `Project "${projectId}" has a run in progress. Wait for its result, or abort it.`;
    throw new BuildloopError('busy', message, { retryable: true });
  }

  private async abortRun(log: ProjectLog, onlyRunId?: string): Promise<boolean> {
    const runId = (await log.project())?.activeRunId;
    if (!runId || runId !== (onlyRunId ?? runId)) return false;
    // No `ifSeq`, which a busy run could defeat for ever. The entry names its run, so a late one does nothing.
    const entry: EntryBody = { type: 'abort_requested', runId };
    const seq = await log.append([entry]);
    this.options.onEvent(log.projectId, { ...entry, seq: seq as number });
    await this.wakeWorker(log.projectId);
    return true;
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
