import { type Checkpoints, changesBetween, checkpointAfter, hasEverHeld, isSameFile } from '../log/checkpoints.js';
import type { Ledger } from '../log/ledger.js';
import type { Sandbox } from '../ports/sandbox.js';
import { hasCode } from '../protocol/errors.js';
import type { BodyOf, Entry, EntryBody, FileChange, SkippedFile } from '../protocol/events.js';
import { byPath } from '../text/by-path.js';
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
   * Between runs: saves the files that someone has edited in the sandbox, and restores all else. A missing file is
   * restored rather than taken for a deletion, since a sandbox can come back incomplete.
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
      const edits = changes.filter((change) => this.isEdit(change, files, stamp));
      // A later edit in the store stands, but the one that it overtook is kept in the history.
      const standing = edits
        .filter(({ path }) => this.isOvertaken(path, files, stamp))
        .map(({ path }) => ({ path, file: files.tree.get(path) ?? null }));
      const [saved] = this.checkpoint(files, 'edit', edits);
      const again = saved && standing.length > 0 && checkpointAfter(saved, { reason: 'edit', changes: standing });
      return [saved ?? [], again || []].flat();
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

  /** The paths that the last look found changed, and that are not yet committed. */
  get uncommitted(): string[] {
    return [...this.pending.changed].flatMap(([path, before]) =>
      isSameFile(before, this.tree.held.get(path)) ? [] : path,
    );
  }

  /** Commits entries and the run's changes together, so that history never claims a write that a restore would lack. */
  async save(ledger: FileLedger, entriesFor: () => EntryBody[] = () => []): Promise<Entry[]> {
    const { held } = this.tree;
    await this.look(ledger);
    return this.commit(ledger, (files) => {
      // Where the user has changed a file meanwhile, theirs stands.
      const changes = [...this.pending.changed]
        .filter(([path, before]) => isSameFile(before, files.tree.get(path)) && !isSameFile(before, held.get(path)))
        .map(([path]) => ({ path, file: held.get(path) ?? null }));
      return [...this.checkpoint(files, 'step', changes.sort(byPath)), ...entriesFor()];
    });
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

  /**
   * A file that differs from the store's was edited by hand, unless the store's has changed since the sandbox held it.
   * Then, or with no stamp, content that the path has had before is only out of date.
   */
  private isEdit({ path, file }: FileChange, files: Checkpoints, stamp: string): boolean {
    if (!file || this.origin === 'fresh' || !this.pending.changed.has(path)) return false;
    return wasCurrent(path, files, stamp) || !hasEverHeld(files, path, file);
  }

  private isOvertaken(path: string, files: Checkpoints, stamp: string): boolean {
    const hadIt = this.origin === 'known' && isSameFile(this.pending.changed.get(path), files.tree.get(path));
    return Boolean(files.lastChange.get(path)?.byUser) && !hadIt && !wasCurrent(path, files, stamp);
  }

  private checkpoint(files: Checkpoints, reason: 'step' | 'edit', changes: FileChange[]): BodyOf<'checkpoint'>[] {
    const isEmpty = changes.length === 0 && this.pending.skipped.length === 0;
    return isEmpty ? [] : [checkpointAfter(files, { reason, changes, ...this.skipped() })];
  }

  private skipped(): { skipped?: SkippedFile[] } {
    const { skipped } = this.pending;
    const more = skipped.length - MAX_SKIPPED_NAMED;
    const rest = more > 0 ? [{ path: '.', reason: `${more} more files were not saved either.` }] : [];
    return skipped.length > 0 ? { skipped: [...skipped.slice(0, MAX_SKIPPED_NAMED), ...rest] } : {};
  }
}

function wasCurrent(path: string, { numbers, lastChange }: Checkpoints, stamp: string): boolean {
  return (lastChange.get(path)?.number ?? 0) <= (numbers.get(stamp) ?? -1);
}

/** Something of the project's own may stand where the stamp belongs. */
function unlessInTheWay(error: unknown): undefined {
  if (hasCode(error, 'file_error', 'outside_project')) return undefined;
  throw error;
}
