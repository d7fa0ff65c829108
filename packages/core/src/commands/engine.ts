import { z } from 'zod';
import { sharedController } from '../async/abort.js';
import type { AppDatabases } from '../data/app-databases.js';
import type { Gate } from '../gates/gate.js';
import type { LiveProjects } from '../live/live-projects.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunQueue } from '../ports/queue.js';
import type { Store } from '../ports/store.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { RunServices } from '../run/run-project.js';
import type { SecretSink, SecretSource } from '../secrets/project-secrets.js';
import type { Sites } from '../sites/sites.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import type { Worker } from '../worker/worker.js';
import type { Readers } from './readers.js';

export const projectIdSchema: z.ZodString = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not contain control characters')
  // No URL can name them.
  .refine((id) => id !== '.' && id !== '..', 'must not be "." or ".."');

interface Parts {
  store: Store;
  queue: RunQueue;
  worker: Worker;
  lives: LiveProjects;
  readers: Readers;
  sites: Sites;
  projectTypes: ProjectTypes;
  loopSettings: RunServices['loopSettings'];
  gates: readonly Gate[];
  secrets?: SecretSource;
  saveSecret?: SecretSink;
  databases?: AppDatabases;
  browser?: RunServices['browser'];
  logOf(projectId: string): ProjectLog;
  onError(error: unknown): void;
}

/** What commands work with. It checks their input, and keeps the store open until they are done. */
export class Engine {
  readonly parts: Parts;
  /** Aborts when the orchestrator starts to close. */
  readonly closing: AbortController = sharedController();
  private readonly pending = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  async command<T>(name: string, input: [schema: z.ZodType, value: unknown], work: () => Promise<T>): Promise<T> {
    this.closing.signal.throwIfAborted();
    checkInput(name, ...input);
    return this.track(work());
  }

  /** A command whose one input is a project's id. */
  onProject<T>(name: string, projectId: string, work: (log: ProjectLog) => Promise<T>): Promise<T> {
    return this.command(name, [z.string(), projectId], () => work(this.logOf(projectId)));
  }

  /** For what a run's handle or a timer may ask after `close`, which then does nothing. */
  async whileOpen<T>(work: () => Promise<T>): Promise<T | false> {
    return !this.isClosed && this.track(work());
  }

  logOf(projectId: string): ProjectLog {
    checkInput('projectId', projectIdSchema, projectId);
    return this.parts.logOf(projectId);
  }

  /** A run that an outage left without a worker would keep its project busy. For any other, a spare job is harmless. */
  wakeWorker(projectId: string): Promise<void> {
    return this.parts.queue.enqueue(projectId).catch(this.parts.onError);
  }

  /** Queues a project's work. A queue that is only down loses nothing, since a sweep finds the run. Other faults throw. */
  async enqueue(projectId: string): Promise<void> {
    await this.parts.queue.enqueue(projectId).catch((error: unknown) => {
      if (!(error instanceof BuildloopError && error.code === 'queue_unavailable' && error.retryable)) throw error;
      this.parts.onError(error);
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.pending);
    this.isClosed = true;
    await Promise.allSettled(this.pending);
  }

  private track<T>(work: Promise<T>): Promise<T> {
    this.pending.add(work);
    return work.finally(() => this.pending.delete(work));
  }
}
