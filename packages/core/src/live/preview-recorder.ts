import { Serial } from '../async/serial.js';
import type { EngineJournal } from '../log/journal.js';
import type { ProjectLog } from '../log/project-log.js';
import type { PreviewState } from '../ports/workspace.js';
import type { EntryBody } from '../protocol/events.js';

/** The preview's address, unless the log's last word is that it stopped or failed. */
export async function loggedUrl(log: ProjectLog): Promise<string | undefined> {
  const entry = await log.last(['preview_url', 'preview_failed', 'preview_stopped']);
  return entry?.type === 'preview_url' ? entry.url : undefined;
}

/** Writes a preview's changes to its project's log: through the run's journal during a run, and directly between runs. */
export class PreviewRecorder {
  private readonly logOf: (projectId: string) => ProjectLog;
  /** Called when the log names this process's preview. */
  private readonly onAnnounced: (projectId: string) => void;
  private readonly serial = new Serial();
  /** `last` is the entry that the run last recorded, as JSON. */
  private readonly runs = new Map<string, { journal: EngineJournal; last?: string }>();
  /** The number of the entry that says that this process serves a project's preview. */
  private readonly announced = new Map<string, number>();

  constructor(logOf: (projectId: string) => ProjectLog, onAnnounced: (projectId: string) => void) {
    this.logOf = logOf;
    this.onAnnounced = onAnnounced;
  }

  /** The next state is recorded even if it is the same as the last. */
  attach(projectId: string, journal: EngineJournal): void {
    this.runs.set(projectId, { journal });
  }

  /** Waits for the changes so far, so that they come before the run's end. */
  async detach(projectId: string, journal: EngineJournal): Promise<void> {
    await this.serial.run(
      () => this.runs.get(projectId)?.journal === journal && this.runs.delete(projectId),
      projectId,
    );
  }

  record(projectId: string, state: PreviewState): Promise<void> {
    const entry = entryOf(state);
    const write = async (): Promise<void> => {
      const run = this.runs.get(projectId);
      if (!entry || run?.last === JSON.stringify(entry)) return;
      const seq = run ? (await run.journal.record(entry)).at(-1)?.seq : await this.append(projectId, entry);
      if (run) run.last = JSON.stringify(entry);
      if (seq === undefined || entry.type === 'preview_stopped') this.announced.delete(projectId);
      else this.announced.set(projectId, seq);
      if (entry.type === 'preview_url') this.onAnnounced(projectId);
    };
    return this.serial.run(write, projectId);
  }

  /** Records a preview that has been up all along, if the log has since named another that is gone. */
  async reaffirm(projectId: string, url: string): Promise<void> {
    const logged = await this.serial.run(() => loggedUrl(this.logOf(projectId)), projectId);
    if (logged !== url) await this.record(projectId, { status: 'running', url });
  }

  /** A sandbox has been opened here, so what this process said of an earlier one no longer counts. */
  forget(projectId: string): void {
    void this.serial.run(() => this.announced.delete(projectId), projectId);
  }

  drained(): Promise<void> {
    return this.serial.drained();
  }

  /** The end of this process's preview is no news once another worker has taken up the project. */
  private async append(projectId: string, entry: EntryBody): Promise<number | undefined> {
    const log = this.logOf(projectId);
    const after = this.announced.get(projectId);
    if (entry.type !== 'preview_url' && after !== undefined) {
      const { done } = await log.read(after, undefined, ['preview_url', 'preview_failed', 'run_resumed']).next();
      if (!done) return undefined;
    }
    return log.record(entry);
  }
}

function entryOf(state: PreviewState): EntryBody | undefined {
  if (state.status === 'running') return { type: 'preview_url', url: state.url };
  if (state.status === 'failed') return { type: 'preview_failed', message: state.message, logTail: state.logTail };
  return state.status === 'stopped' ? { type: 'preview_stopped' } : undefined;
}
