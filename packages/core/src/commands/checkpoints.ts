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
  .refine((at) => 'checkpointId' in at || Object.keys(at).length === 0, 'The one option is checkpointId');
const revertSchema = z.strictObject({ checkpointId: z.string(), data: z.boolean().optional() });
const rangeSchema = z.strictObject({ from: z.string(), to: z.string().optional() });

/** The versions of a project's files. None of these needs a sandbox. */
export class CheckpointCommands {
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Oldest first. */
  list(projectId: string): Promise<Checkpoint[]> {
    const read = async (log: ProjectLog): Promise<Checkpoint[]> => [...(await readView(log, VERSIONS)).byId.values()];
    return this.engine.onProject('checkpoints.list()', projectId, read);
  }

  /** What changed from one checkpoint to another, by default the latest. */
  diff(projectId: string, range: { from: string; to?: string }): Promise<FileDiff[]> {
    return this.engine.command('checkpoints.diff()', [rangeSchema, range], async () => {
      const log = this.engine.logOf(projectId);
      const from = await readView(log, CHECKPOINTS, range.from);
      return diffOf(new Blobs(log), from.tree, (await readView(log, CHECKPOINTS, range.to)).tree);
    });
  }

  /**
   * Brings back a checkpoint's files as a new checkpoint, so it can be undone. Env files, and what the running app has
   * saved, stay as they are. With `data`, a backend's data goes back too, to how it last was with that checkpoint's schema.
   * The model is told. Throws `busy` during a run.
   */
  revert(projectId: string, checkpointId: string, options: { data?: boolean } = {}): Promise<Reverted> {
    return this.engine.command('checkpoints.revert()', [revertSchema, { ...options, checkpointId }], () =>
      this.goBackTo(projectId, checkpointId, options.data),
    );
  }

  /** What `revert` would do now. It changes nothing. */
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

  /** Reverts to the latest checkpoint whose verdict is `working`. Throws `not_found` if there is none. */
  revertToWorking(projectId: string): Promise<Reverted> {
    return this.engine.onProject('checkpoints.revertToWorking()', projectId, async (log) => {
      const { checkpointId: lastWorking } = await readView(log, LAST_WORKING);
      if (lastWorking) return this.goBackTo(projectId, lastWorking);
      const message = `Project "${projectId}" has no working checkpoint. Only a run that is checked in a browser can leave one.`;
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
