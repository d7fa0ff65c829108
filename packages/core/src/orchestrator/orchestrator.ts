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

/**
 * Turns prompts into running apps. The orchestrator writes each command to the project's log, and a worker executes the
 * run.
 *
 * @remarks
 * Methods throw a `BuildloopError`. Besides the codes that each method lists, expect `invalid_input` for a bad
 * argument, `not_found` for a project that must exist and does not, `store_unavailable` while the store is down, and
 * `closed` after `close()`.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox });
 * const run = await builder.send({ projectId: 'habits', prompt: 'A habit tracker with streaks' });
 * console.log((await run.result).status);
 * await builder.close();
 * ```
 */
export class Orchestrator {
  /** Methods that create, import, fork, list, preview, check, export, build and delete projects. */
  readonly projects: ProjectCommands;
  /** Methods that list, read, write and delete a project's files. */
  readonly files: FileCommands;
  /** Methods that list and compare a project's checkpoints, and revert to a checkpoint. */
  readonly checkpoints: CheckpointCommands;
  /** Methods that push a project to a git repository and pull changes from a repository. */
  readonly git: GitCommands;
  /** Methods that publish a project, roll its site back and read the site's logs. */
  readonly releases: ReleaseCommands;
  private readonly engine: Engine;
  private readonly listeners = new EventEmitter();
  /** In the order in which they close. Each needs those after it. */
  private readonly parts: ({ close(): Promise<void> } | undefined)[];
  private closed?: Promise<void>;

  /** Creates an orchestrator and starts its worker. Throws `invalid_input` if an option is invalid or unknown. */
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

  /**
   * Starts a run from a prompt and returns the run's handle. If the project does not exist, it is created; a later
   * prompt continues with the same history and files. Throws `busy` if a run is in progress, unless `queue` is set.
   * Throws `unknown_model` if `model` is not the id of a configured model.
   *
   * @remarks
   * Also throws `busy` if 20 messages are already waiting, and `too_large` if the images are over the size limit.
   *
   * @example
   * ```ts
   * const run = await builder.send({ projectId: 'habits', prompt: 'A habit tracker with streaks' });
   * for await (const event of run) {
   *   if (event.type === 'preview_url') console.log(event.url);
   * }
   * const { status, verdict } = await run.result;
   * ```
   */
  send(options: SendOptions): Promise<RunHandle> {
    return send(this.engine, options);
  }

  /**
   * Sends a message to the run in progress, and returns the message's id. The model receives the message at the run's
   * next step. If there is no run, or the run ends first, the message starts a new run whose id is `messageId`. Throws
   * `not_found` if the project does not exist, `too_large` if no model has room for the message, and `busy` if 20
   * messages are already waiting.
   *
   * @remarks
   * A run that the message starts uses the mode and the model of the previous run. If a plan is waiting for approval,
   * the new run is in plan mode.
   */
  steer(options: SteerOptions): Promise<{ messageId: string }> {
    return steer(this.engine, options);
  }

  /**
   * Cancels a steering message or a queued run. Returns `true` if the message was still waiting, and `false` otherwise.
   */
  cancelMessage(options: { projectId: string; messageId: string }): Promise<boolean> {
    return cancelMessage(this.engine, options);
  }

  /**
   * Starts the next waiting message after a failed or blocked run has paused the project's queue. Returns `true` if a
   * run was started, and `false` if no message was waiting or a run is already in progress.
   */
  resumeQueue(projectId: string): Promise<boolean> {
    return resumeQueue(this.engine, projectId);
  }

  /**
   * Starts a run that builds the plan from a `plan` event, and returns the run's handle. Throws `not_found` if the
   * project has no such plan, and `plan_closed` if another run or a newer plan has replaced the plan.
   */
  approvePlan(options: ApprovePlanOptions): Promise<RunHandle> {
    return approvePlan(this.engine, options);
  }

  /**
   * Answers a `question` event, so that the run can continue. Throws `not_found` if the latest run has no such
   * question. Throws `question_closed` if the question is already answered, has timed out or belongs to a run that has
   * ended.
   *
   * @example
   * ```ts
   * builder.on('question', async ({ questionId, options }, { projectId }) => {
   *   await builder.answer({ projectId, questionId, answer: options?.[0] ?? 'You decide.' });
   * });
   * ```
   */
  answer(options: AnswerOptions): Promise<void> {
    return answer(this.engine, options);
  }

  /**
   * Allows or denies the tool call of an `approval_requested` event, so that the run can continue. Throws `not_found`
   * if the latest run has no such approval. Throws `approval_closed` if the approval is already decided, has timed out
   * or belongs to a run that has ended.
   */
  decide(options: DecideOptions): Promise<void> {
    return decide(this.engine, options);
  }

  /**
   * Ends the project's run with the status `aborted`, and drops the waiting messages. Returns `true` if there was a run
   * to abort, and `false` otherwise. The run may still be stopping when this method returns.
   */
  abort(projectId: string): Promise<boolean> {
    return abort(this.engine, projectId);
  }

  /**
   * Returns a handle for the project's run in progress, or `undefined` if there is none. The handle yields the run's
   * events from the start, even if another process started the run.
   */
  activeRun(projectId: string): Promise<RunHandle | undefined> {
    return activeRun(this.engine, projectId);
  }

  /**
   * Streams a project's events across all of its runs. The stream yields the stored entries whose `seq` is greater than
   * `after` (all entries by default), then the reply in progress, then each new event. The stream ends when you stop
   * iterating, `signal` aborts, the project is deleted or the orchestrator closes.
   *
   * @example
   * ```ts
   * for await (const event of builder.events(projectId, { signal: AbortSignal.timeout(60_000) })) {
   *   if (event.type === 'text') process.stdout.write(event.delta);
   * }
   * ```
   */
  async *events(projectId: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<BuildEvent> {
    const { after = 0, signal } = options;
    this.engine.closing.signal.throwIfAborted();
    checkInput('events()', eventsSchema, { ...options, projectId });
    yield* this.engine.parts.readers.project(this.engine.logOf(projectId), after, signal);
  }

  /**
   * Returns the bytes of a project's file from the store. This is a shorthand for `files.read()`. Throws `not_found` if
   * the project or the file does not exist.
   */
  readFile(projectId: string, path: string): Promise<Uint8Array> {
    return this.files.read(projectId, path);
  }

  /**
   * Adds a listener for one type of event, and returns a function that removes the listener. The listener is called for
   * every project, but only with the events that this process produces. The engine does not wait for listeners, and
   * passes their errors to `onError`.
   *
   * @example
   * ```ts
   * const stop = builder.on('run_finished', ({ status }, { projectId }) => console.log(projectId, status));
   * stop();
   * ```
   */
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
   * Stops this process's runs, local previews and site servers, and closes the sandbox provider, browser, databases,
   * queue, bus and store. Runs in progress first have `drainMs` milliseconds to finish (0 by default). If you passed a
   * `store`, an unfinished run stays in the store for the next orchestrator to resume; otherwise the run is aborted.
   * Previews in remote sandboxes keep running until their idle timeout.
   *
   * @remarks
   * Before a run is left for the next orchestrator, its tool calls in progress have 10 seconds to finish.
   *
   * @example
   * ```ts
   * process.once('SIGTERM', () => void builder.close({ drainMs: 30_000 }));
   * ```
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
