import { z } from 'zod';
import { Blobs } from '../files/blobs.js';
import { diffOf } from '../files/diff.js';
import { reportOf, revertTo, treeAfterRevert } from '../files/revert.js';
import { checkpointAfter } from '../log/checkpoints.js';
import { openLedger, readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { CHECKPOINTS, FILES_AND_RUN, LAST_WORKING, VERSIONS } from '../log/views.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Checkpoint, FileDiff, Reverted, RevertPreview } from '../protocol/projects.js';
import type { Engine } from './engine.js';

/** A whole checkpoint or verdict will do. Other fields alone are a slip, which would give the latest files. */
export const atCheckpointSchema: z.ZodType = z
  .looseObject({ checkpointId: z.string().optional() })
  .refine((at) => 'checkpointId' in at || Object.keys(at).length === 0, 'The only option is checkpointId');
const revertSchema = z.strictObject({ checkpointId: z.string(), data: z.boolean().optional() });
const rangeSchema = z.strictObject({ from: z.string(), to: z.string().optional() });

/**
 * The methods of `builder.checkpoints`, which work with the saved versions of a project's files. None of these methods
 * needs a sandbox.
 */
export class CheckpointCommands {
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /**
   * Returns the project's checkpoints, oldest first. Each checkpoint has its `checkpointId`, `seq`, `changes` and
   * `reason` (`created`, `step`, `edit`, `revert` or `install`), and may have `runId`, `prompt`, `skipped` and
   * `verdict`. Throws `not_found` if the project does not exist.
   */
  list(projectId: string): Promise<Checkpoint[]> {
    const read = async (log: ProjectLog): Promise<Checkpoint[]> => [...(await readView(log, VERSIONS)).byId.values()];
    return this.engine.onProject('checkpoints.list()', projectId, read);
  }

  /**
   * Compares checkpoint `from` with checkpoint `to` (the latest by default), and returns `{ path, change, patch? }` for
   * each file that differs. There is no `patch` for a binary file, a file over 1 MB or a change of more than 2,000
   * lines. Throws `not_found` if either checkpoint does not exist.
   */
  diff(projectId: string, range: { from: string; to?: string }): Promise<FileDiff[]> {
    return this.engine.command('checkpoints.diff()', [rangeSchema, range], async () => {
      const log = this.engine.logOf(projectId);
      const from = await readView(log, CHECKPOINTS, range.from);
      return diffOf(new Blobs(log), from.tree, (await readView(log, CHECKPOINTS, range.to)).tree);
    });
  }

  /**
   * Restores a checkpoint's files as a new checkpoint, so the revert can be undone, and tells the model. Env files and
   * the data that the running app has saved stay as they are, but `data: true` restores a backend's database too.
   * Returns `{ checkpointId, discarded, kept }`. Throws `busy` during a run, and `not_found` if the checkpoint does not
   * exist.
   *
   * @remarks
   * With `data: true`, the database goes back to the last state that it had with that checkpoint's schema. Env files
   * and the app's data files are kept even then. Throws `not_found` if the backup of that state is no longer kept.
   */
  revert(projectId: string, checkpointId: string, options: { data?: boolean } = {}): Promise<Reverted> {
    return this.engine.command('checkpoints.revert()', [revertSchema, { ...options, checkpointId }], () =>
      this.goBackTo(projectId, checkpointId, options.data),
    );
  }

  /**
   * Returns what `checkpoints.revert()` would do now, without reverting: the `changes` as diffs, with `discarded`,
   * `kept` and `schemaAhead`. Throws `not_found` if the checkpoint does not exist.
   */
  previewRevert(projectId: string, checkpointId: string): Promise<RevertPreview> {
    return this.engine.command('checkpoints.previewRevert()', [revertSchema, { checkpointId }], async () => {
      const { lives, databases, onError } = this.engine.parts;
      const log = this.engine.logOf(projectId);
      const earlier = await readView(log, CHECKPOINTS, checkpointId);
      await lives.saveSandboxEdits(projectId);
      const files = await readView(log, CHECKPOINTS);
      const data = files.lastChange.has(FIRST_MIGRATION) ? databases?.of(log) : undefined;
      return {
        changes: await diffOf(new Blobs(log), files.tree, treeAfterRevert(earlier, files)),
        ...reportOf(earlier, files),
        schemaAhead: (await data?.schemaAheadOf(earlier.tree).catch(onError)) ?? [],
      };
    });
  }

  /**
   * Reverts to the latest checkpoint whose verdict is `working`, and returns the same result as `checkpoints.revert()`.
   * Throws `not_found` if no checkpoint has that verdict, and `busy` during a run.
   */
  revertToWorking(projectId: string): Promise<Reverted> {
    return this.engine.onProject('checkpoints.revertToWorking()', projectId, async (log) => {
      const { checkpointId: lastWorking } = await readView(log, LAST_WORKING);
      if (lastWorking) return this.goBackTo(projectId, lastWorking);
      const message = `Project "${projectId}" has no working checkpoint. A checkpoint is marked as working only after a browser has checked it.`;
      throw new BuildloopError('not_found', message);
    });
  }

  private async goBackTo(projectId: string, checkpointId: string, withData = false): Promise<Reverted> {
    const { lives, databases, onError } = this.engine.parts;
    const log = this.engine.logOf(projectId);
    const earlier = await readView(log, CHECKPOINTS, checkpointId);
    // Edits made straight in the sandbox are saved first, so that the revert undoes them too.
    await lives.saveSandboxEdits(projectId);
    const ledger = await openLedger(log, FILES_AND_RUN);
    const data = ledger.state.files.lastChange.has(FIRST_MIGRATION) ? databases?.of(log) : undefined;
    const backup = withData ? await data?.backupFor(earlier) : undefined;
    let report: Omit<Reverted, 'checkpointId'> = { discarded: [], kept: [] };
    let leaving = 0;
    await ledger.commit(({ files, run }) => {
      if (run !== 'none') throw busy(projectId);
      report = reportOf(earlier, files);
      leaving = files.numbers.size;
      const entries = revertTo(earlier, files);
      // The data that is replaced is kept for the checkpoint that is left, so there must be a new one.
      const unchanged = checkpointAfter(files, { reason: 'revert', changes: [], revertedTo: checkpointId });
      return { entries: backup && entries.length === 0 ? [unchanged] : entries };
    });
    try {
      if (backup) await data?.restore(backup, leaving);
    } finally {
      await lives.publishChange(projectId);
    }
    // Files can go back while the database is down.
    const schemaAhead = await data?.schemaAheadOf(earlier.tree).catch(onError);
    return {
      checkpointId: ledger.state.files.checkpointId as string,
      ...report,
      ...(schemaAhead && { data: backup ? 'restored' : 'kept', schemaAhead }),
    };
  }
}
