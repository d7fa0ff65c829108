import { EventEmitter } from 'eventemitter3';
import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import { abort, giveUp } from '../commands/abort.js';
import { admitCommand } from '../commands/admission.js';
import { CheckpointCommands } from '../commands/checkpoints.js';
import { Engine, projectIdSchema } from '../commands/engine.js';
import { FileCommands } from '../commands/files.js';
import { GitCommands } from '../commands/git.js';
import { ProjectCommands } from '../commands/projects.js';
import { Readers, type RunHandle } from '../commands/readers.js';
import { ReleaseCommands } from '../commands/releases.js';
import type { ApprovePlanOptions, SendOptions, SteerOptions } from '../commands/send.js';
import { activeRun, approvePlan, cancelMessage, resumeQueue, send, steer } from '../commands/send.js';
import { type AnswerOptions, answer, type DecideOptions, decide, expire } from '../commands/settle.js';
import { LiveProjects } from '../live/live-projects.js';
import { ProjectLog } from '../log/project-log.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { BuildEvent, EventOf, LifecycleEvent } from '../protocol/events.js';
import { Sites } from '../sites/sites.js';
import { startSweeper } from '../worker/sweeper.js';
import { Worker } from '../worker/worker.js';
import { type OrchestratorOptions, withDefaults } from './options.js';

const closeSchema = z.strictObject({ drainMs: z.int().min(0).max(MAX_TIMER_MS).optional() });
const eventsSchema = z.strictObject({
  projectId: projectIdSchema,
  after: z.int().min(0).optional(),
  signal: z.unknown().optional(),
});

/** Turns prompts into running apps. It takes commands and writes them to each project's log, and a worker does the work. */
export class Orchestrator {
  /** Create, import, fork, list and delete projects, read their history, open a preview, export and build. */
  readonly projects: ProjectCommands;
  /** List, read, write and delete a project's files. */
  readonly files: FileCommands;
  /** List, compare and revert to checkpoints. */
  readonly checkpoints: CheckpointCommands;
  /** Push a project to a git repository, and pull from one. */
  readonly git: GitCommands;
  /** Publish a project, roll its site back, and read its server's log. */
  readonly releases: ReleaseCommands;
  private readonly engine: Engine;
  private readonly listeners = new EventEmitter();
  /** In the order in which they close. Each needs those after it. */
  private readonly parts: ({ close(): Promise<void> } | undefined)[];
  private closed?: Promise<void>;

  constructor(options: OrchestratorOptions) {
    const setup = withDefaults(options);
    const { store, bus, queue, browser, databases, leaseMs, queueTimeoutMs } = setup;
    const logOf = (projectId: string, waitsOut?: (error: unknown, attempt: number) => boolean): ProjectLog => {
      const onEvent = (event: BuildEvent | LifecycleEvent): void =>
        void this.listeners.emit(event.type, event, projectId);
      return new ProjectLog({ projectId, store, bus, onEvent, waitsOut });
    };
    // A run waits for a store that is down. A command throws, since its caller can try again.
    const runLogOf = (projectId: string): ProjectLog =>
      logOf(projectId, (error, attempt) => worker.waitsForStore(projectId, error, attempt));
    const readers = new Readers();
    const admitInstall = (projectId: string): Promise<void> =>
      admitCommand(engine, logOf(projectId), { action: 'open_preview' }, {});
    const stopIdleSite = (): Promise<boolean> => sites.servers.stopIdlest();
    const lives = new LiveProjects({ ...setup, logOf: runLogOf, admitInstall, stopIdleSite });
    const sites: Sites = new Sites({ ...setup, logOf, lives });
    const worker: Worker = new Worker({
      ...setup,
      logOf,
      runLogOf,
      lives,
      onExpired: (projectId, expiry) => expire(engine, projectId, expiry),
    });
    const engine: Engine = new Engine({ ...setup, logOf, lives, worker, readers, sites });
    this.engine = engine;
    this.projects = new ProjectCommands(engine);
    this.files = new FileCommands(engine);
    this.checkpoints = new CheckpointCommands(engine);
    this.git = new GitCommands(engine);
    this.releases = new ReleaseCommands(engine);
    queue.consume((projectId) => worker.work(projectId));
    const onOverdue = (projectId: string): Promise<void> => giveUp(engine, projectId, queueTimeoutMs);
    const sweeper = startSweeper({ ...setup, intervalMs: leaseMs / 3, onOverdue });
    this.parts = [sweeper, engine, queue, worker, sites, lives, browser, databases, readers, bus, store];
  }

  /** Starts a run, creating the project if it is new. During a run it throws `busy`, unless `queue` is set. */
  send(options: SendOptions): Promise<RunHandle> {
    return send(this.engine, options);
  }

  /**
   * Gives the model a message at the run's next step. If the run ends first, or there is none, the message starts a run
   * whose id is `messageId`, with the mode and model of the one before. While a plan waits, that run is in plan mode.
   */
  steer(options: SteerOptions): Promise<{ messageId: string }> {
    return steer(this.engine, options);
  }

  /** Takes back a steering message or a queued run. Resolves with whether it was still waiting. */
  cancelMessage(options: { projectId: string; messageId: string }): Promise<boolean> {
    return cancelMessage(this.engine, options);
  }

  /** Starts the next waiting message, after a failed run has paused the queue. Resolves with whether there was one. */
  resumeQueue(projectId: string): Promise<boolean> {
    return resumeQueue(this.engine, projectId);
  }

  /** Starts a run that builds a `plan` event's plan. Throws `plan_closed` if a build or another plan has come since. */
  approvePlan(options: ApprovePlanOptions): Promise<RunHandle> {
    return approvePlan(this.engine, options);
  }

  /** Answers a `question` event, and the run goes on. Throws `not_found` or `question_closed` unless it is open. */
  answer(options: AnswerOptions): Promise<void> {
    return answer(this.engine, options);
  }

  /** Settles an `approval_requested` event, and the run goes on. Throws `not_found` or `approval_closed` unless it is open. */
  decide(options: DecideOptions): Promise<void> {
    return decide(this.engine, options);
  }

  /** Asks the project's run to end as `aborted`, and drops the messages that wait. Resolves with whether there was one. */
  abort(projectId: string): Promise<boolean> {
    return abort(this.engine, projectId);
  }

  /** The project's run in progress, from its start, whichever process began it. */
  activeRun(projectId: string): Promise<RunHandle | undefined> {
    return activeRun(this.engine, projectId);
  }

  /**
   * A project's entries after `after` (default 0), then the draft so far, then all that follows, across runs.
   * It goes on until you leave it, `signal` aborts, the project is deleted or the orchestrator closes.
   */
  async *events(projectId: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<BuildEvent> {
    const { after = 0, signal } = options;
    this.engine.closing.signal.throwIfAborted();
    checkInput('events()', eventsSchema, { ...options, projectId });
    yield* this.engine.parts.readers.project(this.engine.logOf(projectId), after, signal);
  }

  /** The bytes of one of a project's files, from the store. Throws `not_found` if there is no such project or file. */
  readFile(projectId: string, path: string): Promise<Uint8Array> {
    return this.files.read(projectId, path);
  }

  /** Listens to one type of event, from all that this process does. Returns a function that stops it. */
  on<Type extends (BuildEvent | LifecycleEvent)['type']>(
    type: Type,
    listener: (event: EventOf<Type>, source: { projectId: string }) => unknown,
  ): () => void {
    const guarded = (event: EventOf<Type>, projectId: string): void => {
      new Promise((resolve) => resolve(listener(event, { projectId }))).catch(this.engine.parts.onError);
    };
    this.listeners.on(type, guarded);
    return () => void this.listeners.off(type, guarded);
  }

  /**
   * Stops the runs, the previews and the sites' servers, and closes the sandbox provider, browser, databases, queue, bus and store. If you gave it a store, each
   * run stays there for the next orchestrator, once its calls in progress have finished. Otherwise it is aborted.
   * With `drainMs`, the runs in progress first have that long to end by themselves.
   */
  async close(options: { drainMs?: number } = {}): Promise<void> {
    checkInput('close()', closeSchema, options);
    const { drainMs = 0 } = options;
    const { worker } = this.engine.parts;
    worker.drain();
    const timer = drainMs > 0 ? setTimeout(() => worker.stop(), drainMs) : void worker.stop();
    this.closed ??= this.shutDown();
    await this.closed.finally(() => clearTimeout(timer));
  }

  private async shutDown(): Promise<void> {
    this.engine.closing.abort(new BuildloopError('closed', 'The orchestrator is closed. Create another.'));
    // A part that fails to close must not leave the rest open.
    const errors: unknown[] = [];
    for (const part of this.parts) await part?.close().catch((error: unknown) => errors.push(error));
    if (errors.length > 0) throw errors[0];
  }
}
