import { untilAborted } from '../async/abort.js';
import type { ProjectWorkspace } from '../live/live-project.js';
import type { SyncedWorkspace } from '../live/project-handle.js';
import type { EngineJournal } from '../log/journal.js';
import type { LogWriter } from '../log/log-writer.js';
import type { PreviewState, Workspace } from '../ports/workspace.js';
import { withEditNotice } from './user-edits.js';

/** After an abort, saving the last changes has this long. */
const SAVE_GRACE_MS = 10_000;

interface RunWorkspaceOptions {
  synced: SyncedWorkspace;
  writer: LogWriter;
  signal: AbortSignal;
  /** Records the preview's state, unless this run already has. */
  announcePreview(state: PreviewState): Promise<void>;
}

/** The workspace that a run's tools see. It stays the same object when the sandbox under it is replaced. */
export class RunWorkspace implements Workspace {
  /** A journal whose tool results commit with their checkpoint, and whose messages tell of the user's edits. */
  readonly journal: EngineJournal;
  private readonly options: RunWorkspaceOptions;
  private opened?: ProjectWorkspace;
  /** While a step's calls run, the user's edits wait, so that the step's own changes can be told from them. */
  private inStep = false;

  constructor(options: RunWorkspaceOptions) {
    this.options = options;
    const { writer } = options;
    this.journal = {
      state: writer.state,
      emit: (delta) => writer.emit(delta),
      record: async (...bodies) => {
        const endsCalls = bodies.some(({ type }) => type === 'tool_result' || type === 'question');
        if (!endsCalls) return writer.commit((state) => ({ entries: withEditNotice(bodies, state) }));
        const entries = await this.current.mirror.save(writer, () => withEditNotice(bodies, writer.state));
        this.inStep = false;
        await this.pullEdits();
        return entries;
      },
    };
  }

  get current(): ProjectWorkspace {
    return this.opened as ProjectWorkspace;
  }

  get ledger(): LogWriter {
    return this.options.writer;
  }

  get files(): Workspace['files'] {
    return this.current.files;
  }

  get preview(): Workspace['preview'] {
    return this.current.preview;
  }

  run: Workspace['run'] = (command, options) => this.current.run(command, options);

  addPackages: Workspace['addPackages'] = (packages, options) => this.current.addPackages(packages, options);

  /** Gets a sandbox, restores the files, installs what is missing, and starts the dev server. */
  async open(): Promise<void> {
    const { synced, signal, announcePreview } = this.options;
    this.opened = await synced.open((workspace) => workspace.startPreview({ signal, emit: this.journal.emit }));
    await announcePreview(this.preview.state);
  }

  /** Returns whether it had to. What had not been committed is gone then. */
  async replaceIfLost(): Promise<boolean> {
    if (!(await this.current.isLost())) return false;
    await this.options.synced.giveUp(this.current);
    await this.open();
    return true;
  }

  async beginStep(): Promise<void> {
    await this.pullEdits();
    this.inStep = true;
  }

  /** Keeps the user's edits out of the sandbox during `work`, which is told the checkpoint that it holds. */
  async holdingStill<T>(work: (checkpointId: string) => Promise<T>): Promise<T> {
    const { mirror } = this.current;
    this.inStep = true;
    try {
      await mirror.save(this.ledger);
      const { checkpointId = '' } = this.ledger.state.files;
      await mirror.pull(this.ledger);
      return await work(checkpointId);
    } finally {
      // An install may have changed the lock file.
      await mirror.save(this.ledger).catch(() => {});
      this.inStep = false;
      await this.pullEdits();
    }
  }

  /** A failure here is found again, and dealt with, after the next step's calls. */
  async pullEdits(): Promise<void> {
    if (!this.inStep) await this.opened?.mirror.pull(this.ledger).catch(() => {});
  }

  /** Saves what was written outside any step, and leaves the project with a sandbox if the run was not aborted. */
  async finish(): Promise<void> {
    const { signal } = this.options;
    if (!this.opened) return;
    this.current.mirror.suspectAll();
    try {
      await untilAborted(this.current.mirror.save(this.ledger), signal, SAVE_GRACE_MS);
    } catch (error) {
      if (!signal.aborted && !(await this.replaceIfLost())) throw error;
    }
    this.inStep = false;
    await untilAborted(this.current.mirror.settle(this.ledger), signal, SAVE_GRACE_MS).catch(() => {});
  }
}
