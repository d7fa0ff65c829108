import {
  type CheckpointBody,
  type Checkpoints,
  changesBetween,
  checkpointAfter,
  isSameFile,
} from '../log/checkpoints.js';
import type { Ledger } from '../log/ledger.js';
import type { Sandbox } from '../ports/sandbox.js';
import { hasCode } from '../protocol/errors.js';
import type { Entry, EntryBody, FileChange, SkippedFile } from '../protocol/events.js';
import { type Attributed, changesBetweenRuns, changesInRun } from './attribution.js';
import type { Look, SandboxTree } from './sandbox-tree.js';

/** A report names this many files, and then counts the rest. */
const MAX_SKIPPED_NAMED = 20;

/** The checkpoint that the sandbox last held in full, for any process to read. No checkpoint or watcher sees it there. */
const STAMP = 'node_modules/.buildloop-checkpoint';

export type FileLedger = Ledger<{ files: Checkpoints }>;

/** `fresh` holds only its template, `found` was left by an earlier process, and `known` has been synced by this one. */
type Origin = 'fresh' | 'found' | 'known';

/** Keeps a sandbox and its project's checkpoints in step. The store is the truth, and the sandbox a copy. Its calls must not overlap. */
export class Mirror {
  private readonly sandbox: Sandbox;
  private readonly tree: SandboxTree;
  private origin: Origin;
  private isPendingFromRun = false;
  private pending: Look = { changed: new Map(), skipped: [] };

  constructor(sandbox: Sandbox, tree: SandboxTree, origin: Origin) {
    this.sandbox = sandbox;
    this.tree = tree;
    this.origin = origin;
  }

  /**
   * Between runs: saves what the app, an install or somebody's hand has changed in the sandbox, and restores all else.
   * A file that is missing from a sandbox that was just opened is restored too, since one can come back incomplete.
   */
  async sync(ledger: FileLedger): Promise<void> {
    await ledger.sync();
    // What an earlier run could not commit is in no history, so it goes.
    if (this.isPendingFromRun) this.pending = { changed: new Map(), skipped: [] };
    this.tree.suspectAll();
    const [stamp] = await Promise.all([this.readStamp(), this.tree.look(ledger.state.files, this.pending)]);
    await this.commit(ledger, (files) => {
      const changes = changesBetween(files.tree, this.tree.held);
      if (!files.checkpointId) return [checkpointAfter(files, { reason: 'created', changes, ...this.skipped() })];
      const own = this.origin === 'fresh' ? [] : changes;
      const sandbox = { look: this.pending, stamp, isKnown: this.origin === 'known' };
      return this.checkpoints(files, changesBetweenRuns(own, sandbox, files));
    });
    await this.restore(ledger.state.files, stamp);
    this.origin = 'known';
  }

  /** Stores the content of what a run has changed, and says what could not be. `save` then commits it. */
  async look({ state }: FileLedger, inRun: boolean = true): Promise<SkippedFile[]> {
    this.isPendingFromRun = inRun;
    await this.tree.look(state.files, this.pending);
    return this.skipped().skipped ?? [];
  }

  /** What the last look found changed by a tool or a command, and is not yet committed. */
  get uncommitted(): (FileChange & { byCommand: boolean })[] {
    return [...this.pending.changed].flatMap(([path, { before, by }]) => {
      const file = this.tree.held.get(path) ?? null;
      return isSameFile(before, file) || by === 'other' ? [] : { path, file, byCommand: by === 'command' };
    });
  }

  /** Commits entries and the run's changes together, so that history never claims a write that a restore would lack. */
  async save(ledger: FileLedger, entriesFor: () => EntryBody[] = () => []): Promise<Entry[]> {
    await this.look(ledger);
    return this.commit(ledger, (files) => [
      ...this.checkpoints(files, changesInRun(this.pending, this.tree.held, files)),
      ...entriesFor(),
    ]);
  }

  /** Brings in the user's edits, unless a run's changes are pending. A failure is found again after the next step's calls. */
  async pull({ state }: FileLedger): Promise<void> {
    if (this.origin === 'known' && this.pending.changed.size === 0)
      await this.tree.become(state.files.tree).catch(() => {});
  }

  /** At the end of a run: saves what even a background process has written, and stamps the sandbox. */
  async settle(ledger: FileLedger): Promise<void> {
    this.tree.suspectAll();
    await this.save(ledger);
    await this.restore(ledger.state.files).catch(() => {});
  }

  private async commit(ledger: FileLedger, entriesFor: (files: Checkpoints) => EntryBody[]): Promise<Entry[]> {
    const entries = await ledger.commit(({ files }) => ({ entries: entriesFor(files) }));
    this.pending = { changed: new Map(), skipped: [] };
    return entries;
  }

  private async restore({ tree, checkpointId = '' }: Checkpoints, stamp?: string): Promise<void> {
    await this.tree.become(tree);
    if (stamp !== checkpointId)
      await this.sandbox.writeFiles([{ path: STAMP, bytes: Buffer.from(checkpointId) }]).catch(unlessInTheWay);
  }

  async readStamp(): Promise<string> {
    const [read] = (await this.sandbox.readFiles([STAMP], { maxBytes: 100 }).catch(unlessInTheWay)) ?? [];
    return read?.kind === 'file' ? Buffer.from(read.bytes).toString() : '';
  }

  /** One for each group that has changes. The last also says what could not be saved. */
  private checkpoints(files: Checkpoints, groups: Attributed): EntryBody[] {
    const made: CheckpointBody[] = [];
    for (const [index, [reason, changes]] of groups.entries()) {
      const skipped = index === groups.length - 1 ? this.skipped() : {};
      if (changes.length > 0 || skipped.skipped)
        made.push(checkpointAfter(made.at(-1) ?? files, { reason, changes, ...skipped }));
    }
    return made;
  }

  private skipped(): { skipped?: SkippedFile[] } {
    const { skipped } = this.pending;
    const more = skipped.length - MAX_SKIPPED_NAMED;
    const rest = more > 0 ? [{ path: '.', reason: `${more} more files were not saved either.` }] : [];
    return skipped.length > 0 ? { skipped: [...skipped.slice(0, MAX_SKIPPED_NAMED), ...rest] } : {};
  }
}

/** Something of the project's own may stand where the stamp belongs. */
function unlessInTheWay(error: unknown): undefined {
  if (hasCode(error, 'file_error', 'outside_project')) return undefined;
  throw error;
}
