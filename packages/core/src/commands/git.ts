import { z } from 'zod';
import { Serial } from '../async/serial.js';
import { Blobs } from '../files/blobs.js';
import { GIT_HISTORY, type Meeting } from '../git/history.js';
import { pull } from '../git/pull.js';
import { push } from '../git/push.js';
import { addressSchema, refSchema } from '../git/remote.js';
import { withRepository } from '../git/repository.js';
import { openLedger } from '../log/ledger.js';
import { busy } from '../log/project-log.js';
import { BuildloopError } from '../protocol/errors.js';
import type { GitTarget, Pulled, PullOptions, Pushed, PushOptions } from '../protocol/projects.js';
import { secretsOf } from '../secrets/project-secrets.js';
import type { OnBehalfOf } from './admission.js';
import type { Engine } from './engine.js';
import { send } from './send.js';

const AUTHOR = { name: 'Buildloop', email: 'buildloop@localhost' };
const NAMED_IN_PROMPT = 100;

const identity = z.string().regex(/^[^<>\p{Cc}]{1,200}$/u, 'must be up to 200 characters, with no < or >');
const targetSchema = z.strictObject({ url: addressSchema, branch: refSchema.optional() });
const pushSchema = targetSchema.extend({ author: z.strictObject({ name: identity, email: identity }).optional() });
const pullSchema = targetSchema.extend({
  resolve: z.boolean().optional(),
  actor: z.object({ id: z.string() }).optional(),
});

/**
 * The methods of `builder.git`, which sync a project with a git repository. Git runs on the host, with the host's SSH
 * keys and credential helpers.
 *
 * @example
 * ```ts
 * const url = `https://x-access-token:${process.env.GIT_TOKEN}@github.com/acme/habits.git`;
 * await builder.git.push('habits', { url });
 * ```
 */
export class GitCommands {
  private readonly engine: Engine;
  private readonly turns = new Serial();

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /**
   * Makes a commit for each run or edit since the last sync, and pushes the commits to a branch. Returns
   * `{ branch, commit, commits, leftOut }`. The method never force-pushes, and throws `conflict` if the branch has new
   * commits that the project has not pulled. Throws `busy` during a run, and `git_failed` if the repository cannot be
   * used.
   */
  push(projectId: string, options: PushOptions): Promise<Pushed> {
    return this.engine.command('git.push()', [pushSchema, options], () =>
      this.meet(projectId, options, async (meeting) =>
        push(meeting, options.author ?? AUTHOR, await secretsOf(this.engine.parts.secrets, projectId)),
      ),
    );
  }

  /**
   * Merges a branch into the project as one checkpoint, and returns
   * `{ branch, commit, checkpointId, changedFiles, conflicts, runId? }`. If files conflict, the method changes nothing
   * and throws `conflict` with the `paths`. With `resolve: true`, the method instead merges and starts a run that
   * resolves the conflicts. Throws `busy` during a run, and `git_failed` if the repository cannot be used.
   */
  pull(projectId: string, options: PullOptions & OnBehalfOf): Promise<Pulled> {
    return this.engine.command('git.pull()', [pullSchema, options], async () => {
      const { conflicts, ...pulled } = await this.meet(projectId, options, (meeting) => pull(meeting, options));
      await this.engine.parts.lives.publishChange(projectId);
      if (conflicts.size === 0) return { ...pulled, conflicts: [] };
      const run = await send(this.engine, {
        projectId,
        prompt: promptFor(conflicts),
        actor: options.actor,
        queue: true,
      });
      run.detach();
      return { ...pulled, conflicts: [...conflicts.keys()], runId: run.id };
    });
  }

  private meet<T>(projectId: string, target: GitTarget, work: (meeting: Meeting) => Promise<T>): Promise<T> {
    const { engine } = this;
    const log = engine.logOf(projectId);
    return this.turns.run(async () => {
      await engine.parts.lives.saveSandboxEdits(projectId);
      const ledger = await openLedger(log, GIT_HISTORY);
      if (ledger.state.run !== 'none') throw busy(projectId);
      if (!ledger.state.files.checkpointId)
        throw new BuildloopError('not_found', `Project "${projectId}" has no files yet.`);
      return withRepository(target.url, engine.closing.signal, async (repository) => {
        const last = ledger.state.syncs.findLast(({ url, branch }) => branch && url === repository.url);
        const branch = target.branch ?? last?.branch ?? (await repository.defaultBranch()) ?? 'main';
        return work({ log, blobs: new Blobs(log), ledger, repository, branch });
      });
    }, projectId);
  }
}

/** A name comes from the repository, so it is given as data. */
function promptFor(conflicts: Map<string, string>): string {
  const lines = [...conflicts].slice(0, NAMED_IN_PROMPT).map(([path, how]) => `- ${JSON.stringify(path)}: ${how}.`);
  const more = conflicts.size > NAMED_IN_PROMPT ? ['More files have conflicts. Search for their markers.'] : [];
  return [
    'Resolve the conflicts of a git pull',
    '',
    'Keep what both sides meant, leave no marker, and say what you chose.',
    ...lines,
    ...more,
  ].join('\n');
}
