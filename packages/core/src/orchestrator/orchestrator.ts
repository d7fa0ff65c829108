import { EventEmitter } from 'eventemitter3';
import { ProjectLog } from '../log/project-log.js';
import { AgentLoop } from '../loop/agent-loop.js';
import { pickModel } from '../loop/models.js';
import { DEFAULT_MAX_TURNS } from '../loop/stop-rules.js';
import { memoryBus } from '../memory/bus.js';
import { memoryQueue } from '../memory/queue.js';
import { memoryStore } from '../memory/store.js';
import type { EventBus } from '../ports/bus.js';
import type { Models } from '../ports/model.js';
import type { RunQueue } from '../ports/queue.js';
import type { Store } from '../ports/store.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { BuildEvent, EventOf, Run } from '../protocol/events.js';
import { builtinTools } from '../tools/builtin/index.js';
import { ToolRegistry } from '../tools/tool-registry.js';
import {
  type AnswerOptions,
  eventsSchema,
  type OrchestratorOptions,
  orchestratorSchema,
  projectAnswerSchema,
  readFileSchema,
  type SendOptions,
  sendSchema,
} from './options.js';
import { Readers } from './readers.js';
import { RunRequests } from './run-requests.js';
import { Runner } from './runner.js';

const DEFAULT_IDLE_TIMEOUT_MS = 15 * 60_000;

/** Turns prompts into running apps. It takes commands and writes them to each project's log, and a runner does the work. */
export class Orchestrator {
  private readonly models: Models;
  private readonly store: Store;
  private readonly bus: EventBus;
  private readonly queue: RunQueue;
  private readonly runner: Runner;
  private readonly onError: (error: unknown) => void;
  private readonly listeners = new EventEmitter();
  private readonly readers = new Readers();
  private readonly requests: RunRequests;
  private closing?: Promise<void>;

  constructor(options: OrchestratorOptions) {
    checkInput('Orchestrator', orchestratorSchema, options);
    const { sandbox, store, bus, queue, loop, tools = [], idleTimeoutMs, onError: _onError, ...settings } = options;
    const { models, maxTurns } = settings;
    this.models = models;
    this.store = store ?? memoryStore();
    this.bus = bus ?? memoryBus();
    this.queue = queue ?? memoryQueue();
    // A handler that throws or rejects has nobody left to tell.
    this.onError = (error) => void new Promise((resolve) => resolve(options.onError?.(error))).catch(() => {});
    const onEvent = (projectId: string, event: BuildEvent): void =>
      void this.listeners.emit(event.type, event, projectId);
    this.runner = new Runner({
      store: this.store,
      bus: this.bus,
      sandbox,
      idleTimeoutMs: idleTimeoutMs ?? DEFAULT_IDLE_TIMEOUT_MS,
      settings: {
        ...settings,
        // The caller's loop may have a limit of its own.
        maxTurns: maxTurns ?? (loop ? undefined : DEFAULT_MAX_TURNS),
        loop: loop ?? new AgentLoop({ models }),
        tools: 'execute' in tools ? tools : new ToolRegistry([...builtinTools, ...tools]),
      },
      onEvent,
      onError: this.onError,
      onStranded: (projectId, error) => this.readers.failRun(projectId, error),
      onExpired: (projectId, questionId) => this.requests.expire(this.logOf(projectId), questionId),
    });
    const { runner, readers, onError } = this;
    this.requests = new RunRequests({ queue: this.queue, runner, readers, onEvent, onError });
    this.queue.consume((projectId) => this.runner.work(projectId));
  }

  /** Starts a run, creating the project if it is new. Throws `busy` while the project has a run in progress. */
  async send(options: SendOptions): Promise<Run> {
    this.assertOpen();
    checkInput('send()', sendSchema, options);
    pickModel(this.models, options.model);
    return this.requests.start(this.logOf(options.projectId), options);
  }

  /** Answers a `question` event, and the run goes on. Throws `not_found` or `question_closed` unless it is open. */
  async answer(options: AnswerOptions): Promise<void> {
    this.assertOpen();
    checkInput('answer()', projectAnswerSchema, options);
    const { projectId, questionId, answer } = options;
    await this.requests.settle(this.logOf(projectId), { type: 'question_answered', questionId, answer });
  }

  /** Asks the project's run to end as `aborted`. Resolves with whether there was one. */
  abort(projectId: string): Promise<boolean> {
    return this.requests.abort(this.logOf(projectId));
  }

  /**
   * A project's entries after `after` (default 0), then the draft so far, then all that follows, across runs.
   * It goes on until you leave it, `signal` aborts or the orchestrator closes.
   */
  async *events(projectId: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<BuildEvent> {
    const { after = 0, signal } = options;
    this.assertOpen();
    checkInput('events()', eventsSchema, { projectId, after });
    yield* this.readers.project(this.logOf(projectId), after, signal);
  }

  /** The bytes of one of a project's files. Throws `not_found` if there is no such project or file. */
  async readFile(projectId: string, path: string): Promise<Uint8Array> {
    this.assertOpen();
    checkInput('readFile()', readFileSchema, { projectId, path });
    return this.runner.workspaces.use(projectId, async (workspace) => (await workspace).files.read(path));
  }

  /** Hears one type of event, from all the projects that this process runs. Returns a function that stops it. */
  on<Type extends BuildEvent['type']>(
    type: Type,
    listener: (event: EventOf<Type>, source: { projectId: string }) => unknown,
  ): () => void {
    const guarded = (event: EventOf<Type>, projectId: string): void => {
      new Promise((resolve) => resolve(listener(event, { projectId }))).catch(this.onError);
    };
    this.listeners.on(type, guarded);
    return () => void this.listeners.off(type, guarded);
  }

  /**
   * Aborts the runs in progress, stops the previews, and closes the sandbox provider, queue, bus and store.
   * A run that waits for an answer stays in the store, and another orchestrator can take the answer.
   */
  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<void> {
    this.runner.abortAll();
    // Each part needs those after it. One that fails to close must not leave them open.
    const errors: unknown[] = [];
    for (const part of [this.requests, this.queue, this.runner, this.readers, this.bus, this.store]) {
      await part.close().catch((error: unknown) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
  }

  private logOf(projectId: string): ProjectLog {
    return new ProjectLog(projectId, this.store, this.bus);
  }

  private assertOpen(): void {
    if (this.closing) throw new BuildloopError('closed', 'The orchestrator is closed. Create another.');
  }
}
