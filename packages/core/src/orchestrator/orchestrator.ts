import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'eventemitter3';
import { LogFollower } from '../log/follow.js';
import { ProjectLog } from '../log/project-log.js';
import { AgentLoop } from '../loop/agent-loop.js';
import { pickModel } from '../loop/models.js';
import { memoryBus } from '../memory/bus.js';
import { memoryQueue } from '../memory/queue.js';
import { memoryStore } from '../memory/store.js';
import type { EventBus } from '../ports/bus.js';
import type { Models } from '../ports/model.js';
import type { RunQueue } from '../ports/queue.js';
import type { Store } from '../ports/store.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { BuildEvent, EntryBody, EventOf, Run } from '../protocol/events.js';
import { builtinTools } from '../tools/builtin/index.js';
import { ToolRegistry } from '../tools/tool-registry.js';
import { projectTypeNamed } from '../workspace/workspace-manager.js';
import {
  eventsSchema,
  type OrchestratorOptions,
  orchestratorSchema,
  readFileSchema,
  type SendOptions,
  sendSchema,
} from './options.js';
import { runHandle } from './run-handle.js';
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
  /** Tells readers that there is no more to wait for: `close`, or `stranded:` and a project's id, with the error. */
  private readonly endings = new EventEmitter();
  private readonly sends = new Set<Promise<unknown>>();
  private closing?: Promise<void>;

  constructor(options: OrchestratorOptions) {
    checkInput('Orchestrator', orchestratorSchema, options);
    const { models, context, maxTurns, sandbox, tools = [], idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS } = options;
    this.models = models;
    this.store = options.store ?? memoryStore();
    this.bus = options.bus ?? memoryBus();
    this.queue = options.queue ?? memoryQueue();
    this.onError = (error) => options.onError?.(error);
    this.runner = new Runner({
      store: this.store,
      bus: this.bus,
      sandbox,
      idleTimeoutMs,
      settings: {
        models,
        context,
        maxTurns,
        loop: options.loop ?? new AgentLoop({ models }),
        tools: 'execute' in tools ? tools : new ToolRegistry([...builtinTools, ...tools]),
      },
      onEvent: (projectId, event) => this.listeners.emit(event.type, event, projectId),
      onError: (error, projectId) => {
        if (projectId !== undefined) this.endings.emit(`stranded:${projectId}`, error);
        this.onError(error);
      },
    });
    this.queue.consume((projectId) => this.runner.work(projectId));
  }

  /** Starts a run, creating the project if it is new. Throws `busy` while the project has a run in progress. */
  async send(options: SendOptions): Promise<Run> {
    this.assertOpen();
    checkInput('send()', sendSchema, options);
    pickModel(this.models, options.model);
    const sending = this.startRun(options);
    this.sends.add(sending);
    return sending.finally(() => this.sends.delete(sending));
  }

  /** Asks the project's run to end as `aborted`. Resolves with whether there was one. */
  abort(projectId: string): Promise<boolean> {
    return this.requestAbort(projectId);
  }

  /**
   * A project's entries after `after` (default 0), then the draft so far, then all that follows, across runs.
   * It goes on until you leave it, `signal` aborts or the orchestrator closes.
   */
  async *events(projectId: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<BuildEvent> {
    const { after = 0, signal } = options;
    this.assertOpen();
    checkInput('events()', eventsSchema, { projectId, after });
    const follower = new LogFollower(this.logOf(projectId), after);
    const end = (): void => follower.end();
    this.endings.on('close', end);
    signal?.addEventListener('abort', end);
    try {
      await follower.subscribe();
      if (signal?.aborted) end();
      follower.catchUp();
      yield* follower.events();
    } finally {
      this.endings.off('close', end);
      signal?.removeEventListener('abort', end);
    }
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

  /** Aborts the runs in progress, stops the previews, and closes the sandbox provider, queue, bus and store. */
  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<void> {
    this.runner.abortAll();
    await Promise.allSettled(this.sends);
    await this.queue.close();
    await this.runner.close();
    this.endings.emit('close');
    await this.bus.close();
    await this.store.close();
  }

  private async startRun({ projectId, prompt, type, model }: SendOptions): Promise<Run> {
    const runId = randomUUID();
    const log = this.logOf(projectId);
    const started: EntryBody = { type: 'run_started', runId, prompt, model };
    const typeName = projectTypeNamed(type ?? 'web').name;

    while (true) {
      const project = await this.store.createProject({ id: projectId, type: typeName });
      if (project.activeRunId) {
        const message = `Project "${projectId}" has a run in progress. Wait for its result, or abort it.`;
        throw new BuildloopError('busy', message, { retryable: true });
      }
      // Nothing happens until the job is queued, so a follower that subscribes before that misses nothing.
      const seq = await log.append([started], { ifSeq: project.seq, activeRunId: runId });
      if (seq === undefined) continue;

      this.listeners.emit(started.type, { ...started, seq }, projectId);
      const run = await this.follow(log, runId, seq);
      await this.queue.enqueue(projectId);
      return run;
    }
  }

  private async follow(log: ProjectLog, runId: string, firstSeq: number): Promise<Run> {
    const follower = new LogFollower(log, firstSeq - 1);
    await follower.subscribe();
    follower.catchUp();

    let reason: unknown;
    const end = (error?: unknown): void => {
      reason = error;
      follower.end();
    };
    const endings = ['close', `stranded:${log.projectId}`];
    for (const ending of endings) this.endings.on(ending, end);
    const abort = (): void => void this.requestAbort(log.projectId, runId).catch(this.onError);
    const run = runHandle({ runId, follower, abort, endedBecause: () => reason });
    void run.result.then(() => endings.map((ending) => this.endings.off(ending, end)));
    return run;
  }

  private async requestAbort(projectId: string, onlyRunId?: string): Promise<boolean> {
    while (!this.closing) {
      const project = await this.store.getProject(projectId);
      const runId = project?.activeRunId;
      if (!runId || runId !== (onlyRunId ?? runId)) break;
      const entry: EntryBody = { type: 'abort_requested', runId };
      const seq = await this.logOf(projectId).append([entry], { ifSeq: project.seq });
      if (seq === undefined) continue;
      this.listeners.emit(entry.type, { ...entry, seq }, projectId);
      return true;
    }
    return false;
  }

  private logOf(projectId: string): ProjectLog {
    return new ProjectLog(projectId, this.store, this.bus);
  }

  private assertOpen(): void {
    if (this.closing) throw new BuildloopError('closed', 'The orchestrator is closed. Create another.');
  }
}
