import { z } from 'zod';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { Actor, Entry } from '../protocol/events.js';
import type { Project } from '../protocol/projects.js';

const MINUTE_MS = 60_000;
/** An actor who has started nothing for this long is forgotten. */
const REMEMBERED_MS = 60 * MINUTE_MS;
/** A run that has parked has few entries after that. */
const LAST_ENTRIES = 100;

/** Limits on how much work one actor can start. */
export interface ActorLimitsOptions {
  /**
   * The maximum number of expensive requests per actor per minute. Prompts, new projects, forks, opened previews, checks,
   * builds, publishes, rollbacks, git syncs, data exports and site log reports all count. `Infinity` turns the limit off.
   *
   * @defaultValue `60`
   */
  startsPerMinute?: number;
  /**
   * The maximum number of projects in which one actor has a queued or running run. A run that is waiting for a person
   * does not count. `Infinity` turns the limit off.
   *
   * @defaultValue `20`
   */
  runsAtOnce?: number;
}

/** The methods of an orchestrator's `projects` that `ActorLimits` uses. */
interface Projects {
  /** Returns the project, or `undefined` if it does not exist. */
  get(projectId: string): Promise<Project | undefined>;
  /** Returns the project's entries of the given types that follow entry number `after`. */
  history(projectId: string, range: { after: number; types: Entry['type'][] }): Promise<Entry[]>;
}

interface Tally {
  startedAt: number[];
  /** The projects that may have a run of the actor's, each with how many are being started. */
  runs: Map<string, { starting: number }>;
}

const count = z.int().min(1).or(z.literal(Number.POSITIVE_INFINITY));
const optionsSchema = z.strictObject({ startsPerMinute: count.default(60), runsAtOnce: count.default(20) });

/**
 * Limits how much work each actor can start, so that one user cannot fill the queue. The built-in handlers use this
 * class, and your own routes can use it too. The counts are kept per process.
 *
 * @example
 * ```ts
 * import { ActorLimits } from '@buildloop/core';
 *
 * const limits = new ActorLimits(builder.projects, { runsAtOnce: 2 });
 * const actor = { id: 'ana' };
 * await limits.run(actor, projectId, () => builder.send({ projectId, prompt: 'Add search', actor }));
 * ```
 */
export class ActorLimits {
  private readonly projects: Projects;
  private readonly limits: Required<ActorLimitsOptions>;
  /** The actor who started something last comes last. */
  private readonly tallies = new Map<string, Tally>();

  /** Creates the limits. Pass the orchestrator's `projects`, which is used to find out whether runs have ended. */
  constructor(projects: Projects, options: ActorLimitsOptions = {}) {
    this.projects = projects;
    this.limits = checkInput('limits', optionsSchema, options);
  }

  /** Counts one start for the actor. Throws `too_many_requests` if the actor has reached `startsPerMinute`. */
  count(actor: Actor): void {
    const { startsPerMinute } = this.limits;
    const now = Date.now();
    const tally = this.tallies.get(actor.id) ?? { startedAt: [], runs: new Map() };
    tally.startedAt = tally.startedAt.filter((time) => now - time < MINUTE_MS);
    if (tally.startedAt.length >= startsPerMinute)
      throw refusal(
        `You have reached the limit of ${startsPerMinute} requests a minute. Wait a moment and try again.`,
        (tally.startedAt[0] ?? now) + MINUTE_MS - now,
      );
    tally.startedAt.push(now);
    this.tallies.delete(actor.id);
    for (const [id, { startedAt }] of this.tallies) {
      if (now - (startedAt.at(-1) ?? 0) < REMEMBERED_MS) break;
      this.tallies.delete(id);
    }
    this.tallies.set(actor.id, tally);
  }

  /**
   * Counts one start for the actor, then calls `start` and returns its result. Use this method if `start` may begin a
   * run in the project. Throws `too_many_requests`, without calling `start`, if the actor has reached either limit.
   */
  async run<T>(actor: Actor, projectId: string, start: () => Promise<T>): Promise<T> {
    const { runsAtOnce } = this.limits;
    this.count(actor);
    if (runsAtOnce === Number.POSITIVE_INFINITY) return start();
    const { runs } = this.tallies.get(actor.id) as Tally;
    const isFull = (): boolean => !runs.has(projectId) && runs.size >= runsAtOnce;
    if (isFull()) await Promise.all([...runs.keys()].map((id) => this.forgetIfIdle(runs, id)));
    if (isFull()) throw refusal(`You have ${runsAtOnce} runs in progress. Wait for one to end.`);
    const run = runs.get(projectId) ?? { starting: 0 };
    runs.set(projectId, run);
    run.starting++;
    return start().finally(() => run.starting--);
  }

  private async forgetIfIdle(runs: Tally['runs'], projectId: string): Promise<void> {
    const isStarting = (): boolean => Boolean(runs.get(projectId)?.starting);
    if (!isStarting() && !(await this.isAtWork(projectId)) && !isStarting()) runs.delete(projectId);
  }

  private async isAtWork(projectId: string): Promise<boolean> {
    const project = await this.projects.get(projectId);
    if (!project?.activeRunId) return false;
    const after = Math.max(0, project.seq - LAST_ENTRIES);
    const entries = await this.projects.history(projectId, {
      after,
      types: ['run_started', 'run_parked', 'run_resumed'],
    });
    return entries.at(-1)?.type !== 'run_parked';
  }
}

function refusal(message: string, retryAfterMs?: number): BuildloopError {
  return new BuildloopError('too_many_requests', message, { retryable: true, retryAfterMs });
}
