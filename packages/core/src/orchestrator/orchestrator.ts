import { EventEmitter } from 'eventemitter3';
import { sharedController } from '../async/abort.js';
import { CheckpointCommands } from '../commands/checkpoints.js';
import { Engine } from '../commands/engine.js';
import { FileCommands } from '../commands/files.js';
import {
  type AnswerOptions,
  type ApprovePlanOptions,
  approvePlanSchema,
  cancelSchema,
  closeSchema,
  type DecideOptions,
  decideSchema,
  eventsSchema,
  projectAnswerSchema,
  projectIdSchema,
  type SendOptions,
  type SteerOptions,
  sendSchema,
  steerSchema,
} from '../commands/inputs.js';
import { ProjectCommands } from '../commands/projects.js';
import { Readers } from '../commands/readers.js';
import type { RunHandle } from '../commands/run-handle.js';
import { RunRequests } from '../commands/run-requests.js';
import { Prompts } from '../commands/send.js';
import { ProjectLog } from '../log/project-log.js';
import { pickModel } from '../loop/models.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { BuildEvent, EventOf } from '../protocol/events.js';
import { startSweeper } from '../worker/sweeper.js';
import { Runner } from '../worker/worker.js';
import type { OrchestratorOptions } from './options.js';
import { type Setup, setUp } from './setup.js';

/** Turns prompts into running apps. It takes commands and writes them to each project's log, and a runner does the work. */
export class Orchestrator {
  /** Create, fork, list and delete projects, read their history, open a preview, export and build. */
  readonly projects: ProjectCommands;
  /** List, read, write and delete a project's files. */
  readonly files: FileCommands;
  /** List, compare and revert to checkpoints. */
  readonly checkpoints: CheckpointCommands;
  private readonly setup: Setup;
  private readonly engine: Engine;
  private readonly runner: Runner;
  private readonly requests: RunRequests;
  private readonly prompts: Prompts;
  private readonly sweeper: { close(): Promise<void> };
  private readonly listeners = new EventEmitter();
  private readonly readers = new Readers();
  private readonly closing = sharedController();
  private closed?: Promise<void>;

  constructor(options: OrchestratorOptions) {
    this.setup = setUp(options);
    const { store, bus, queue, leaseMs, settings } = this.setup;
    const { readers } = this;
    const shared = {
      ...this.setup,
      secrets: settings.secrets,
      logOf: (projectId: string) =>
        new ProjectLog(projectId, store, bus, (event) => void this.listeners.emit(event.type, event, projectId)),
      onEvent: (projectId: string, event: BuildEvent) => void this.listeners.emit(event.type, event, projectId),
    };
    const runner = new Runner({
      ...shared,
      onStranded: (projectId, error) => readers.failRun(projectId, error),
      onExpired: (projectId, expiry) => this.requests.expire(shared.logOf(projectId), expiry),
      showChange: (projectId) => this.engine.showChangeHere(projectId),
    });
    this.runner = runner;
    this.requests = new RunRequests({ ...shared, runner });
    this.prompts = new Prompts({ ...shared, requests: this.requests, readers });
    this.engine = new Engine({
      ...shared,
      runner,
      closing: this.closing.signal,
      onDeleted: (id) => readers.endProject(id),
    });
    this.projects = new ProjectCommands(this.engine);
    this.files = new FileCommands(this.engine);
    this.checkpoints = new CheckpointCommands(this.engine);
    queue.consume((projectId) => runner.work(projectId));
    this.sweeper = startSweeper({
      ...shared,
      intervalMs: leaseMs / 3,
      onOverdue: (projectId) => this.requests.giveUp(shared.logOf(projectId), shared.queueTimeoutMs),
    });
  }

  /** Starts a run, creating the project if it is new. During a run it throws `busy`, unless `queue` is set. */
  send(options: SendOptions): Promise<RunHandle> {
    return this.engine.command('send()', [sendSchema, options], () => {
      pickModel(this.setup.settings.models, options.model);
      return this.prompts.send(this.engine.logOf(options.projectId), options);
    });
  }

  /**
   * Gives the model a message at the run's next step. If the run ends first, or there is none, the message starts a run
   * whose id is `messageId`, with the mode and model of the one before.
   */
  steer(options: SteerOptions): Promise<{ messageId: string }> {
    return this.engine.command('steer()', [steerSchema, options], () =>
      this.prompts.steer(this.engine.logOf(options.projectId), options),
    );
  }

  /** Takes back a steering message or a queued run. Resolves with whether it was still waiting. */
  cancelMessage(options: { projectId: string; messageId: string }): Promise<boolean> {
    return this.engine.command('cancelMessage()', [cancelSchema, options], () =>
      this.prompts.cancel(this.engine.logOf(options.projectId), options.messageId),
    );
  }

  /** Starts a run that builds a `plan` event's plan. Throws `plan_closed` if another run has started since. */
  approvePlan(options: ApprovePlanOptions): Promise<RunHandle> {
    return this.engine.command('approvePlan()', [approvePlanSchema, options], () => {
      pickModel(this.setup.settings.models, options.model);
      return this.prompts.approvePlan(this.engine.logOf(options.projectId), options);
    });
  }

  /** Answers a `question` event, and the run goes on. Throws `not_found` or `question_closed` unless it is open. */
  answer(options: AnswerOptions): Promise<void> {
    return this.engine.command('answer()', [projectAnswerSchema, options], () => {
      const { projectId, questionId, answer } = options;
      return this.requests.settle(this.engine.logOf(projectId), { type: 'question_answered', questionId, answer });
    });
  }

  /** Settles an `approval_requested` event, and the run goes on. Throws `not_found` or `approval_closed` unless it is open. */
  decide(options: DecideOptions): Promise<void> {
    return this.engine.command('decide()', [decideSchema, options], () => {
      const { projectId, approvalId, decision, reason, actor } = options;
      const given = { ...(reason && { reason }), ...(actor && { actor: { id: actor.id } }) };
      return this.requests.settle(this.engine.logOf(projectId), {
        type: 'approval_decided',
        approvalId,
        decision,
        ...given,
      });
    });
  }

  /** Asks the project's run to end as `aborted`, and drops the messages that wait. Resolves with whether there was one. */
  async abort(projectId: string): Promise<boolean> {
    return this.requests.abort(this.engine.logOf(projectId));
  }

  /** The project's run in progress, from its start, whichever process began it. */
  activeRun(projectId: string): Promise<RunHandle | undefined> {
    return this.engine.command('activeRun()', [projectIdSchema, projectId], () =>
      this.prompts.active(this.engine.logOf(projectId)),
    );
  }

  /**
   * A project's entries after `after` (default 0), then the draft so far, then all that follows, across runs.
   * It goes on until you leave it, `signal` aborts, the project is deleted or the orchestrator closes.
   */
  async *events(projectId: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<BuildEvent> {
    const { after = 0, signal } = options;
    this.closing.signal.throwIfAborted();
    checkInput('events()', eventsSchema, { ...options, projectId });
    yield* this.readers.project(this.engine.logOf(projectId), after, signal);
  }

  /** The bytes of one of a project's files, from the store. Throws `not_found` if there is no such project or file. */
  readFile(projectId: string, path: string): Promise<Uint8Array> {
    return this.files.read(projectId, path);
  }

  /** Hears one type of event, from all that this process does. Returns a function that stops it. */
  on<Type extends BuildEvent['type']>(
    type: Type,
    listener: (event: EventOf<Type>, source: { projectId: string }) => unknown,
  ): () => void {
    const guarded = (event: EventOf<Type>, projectId: string): void => {
      new Promise((resolve) => resolve(listener(event, { projectId }))).catch(this.setup.onError);
    };
    this.listeners.on(type, guarded);
    return () => void this.listeners.off(type, guarded);
  }

  /**
   * Stops the runs and the previews, and closes the sandbox provider, browser, queue, bus and store. If you gave it a store, each
   * run stays there for the next orchestrator, once its calls in progress have finished. Otherwise it is aborted.
   * With `drainMs`, the runs in progress first have that long to end by themselves.
   */
  async close(options: { drainMs?: number } = {}): Promise<void> {
    checkInput('close()', closeSchema, options);
    const { drainMs = 0 } = options;
    this.runner.drain();
    const timer = drainMs > 0 ? setTimeout(() => this.runner.stop(), drainMs) : void this.runner.stop();
    this.closed ??= this.shutDown();
    await this.closed.finally(() => clearTimeout(timer));
  }

  private async shutDown(): Promise<void> {
    const { queue, bus, store, settings } = this.setup;
    this.closing.abort(new BuildloopError('closed', 'The orchestrator is closed. Create another.'));
    // Each part needs those after it. One that fails to close must not leave them open.
    const errors: unknown[] = [];
    const { sweeper, engine, requests, runner, readers } = this;
    for (const part of [sweeper, engine, requests, queue, runner, settings.browser, readers, bus, store]) {
      await part?.close().catch((error: unknown) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
  }
}
