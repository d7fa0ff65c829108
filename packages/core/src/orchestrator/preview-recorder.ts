import { Serial } from '../async/serial.js';
import type { Journal } from '../log/journal.js';
import type { ProjectLog } from '../log/project-log.js';
import type { PreviewState } from '../ports/workspace.js';
import type { BuildEvent, EntryBody } from '../protocol/events.js';

export interface PreviewRecorderOptions {
  logOf(projectId: string): ProjectLog;
  onEvent(projectId: string, event: BuildEvent): void;
}

/** Writes a preview's changes to its project's log: through the run's journal during a run, and directly between runs. */
export class PreviewRecorder {
  private readonly options: PreviewRecorderOptions;
  private readonly serial = new Serial();
  /** `last` is the entry that the run last recorded, as JSON. */
  private readonly runs = new Map<string, { journal: Journal; last?: string }>();

  constructor(options: PreviewRecorderOptions) {
    this.options = options;
  }

  /** The next state is recorded even if it is the same as the last. */
  attach(projectId: string, journal: Journal): void {
    this.runs.set(projectId, { journal });
  }

  /** Waits for the changes so far, so that they come before the run's end. */
  async detach(projectId: string, journal: Journal): Promise<void> {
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
      if (run) {
        await run.journal.record(entry);
        run.last = JSON.stringify(entry);
      } else {
        const seq = await this.options.logOf(projectId).append([entry]);
        this.options.onEvent(projectId, { ...entry, seq: seq as number });
      }
    };
    return this.serial.run(write, projectId);
  }

  drained(): Promise<void> {
    return this.serial.drained();
  }
}

function entryOf(state: PreviewState): EntryBody | undefined {
  if (state.status === 'running') return { type: 'preview_url', url: state.url };
  if (state.status === 'failed') return { type: 'preview_failed', message: state.message, logTail: state.logTail };
  return state.status === 'stopped' ? { type: 'preview_stopped' } : undefined;
}
