import type { ProjectNotes } from '../context/compaction-plan.js';
import type { EngineJournal } from '../log/journal.js';
import type { Workspace } from '../ports/workspace.js';
import type { ExecuteOptions } from '../tools/tool-registry.js';
import type { LoopSettings, ProjectRunOptions } from './loop.js';

/** A run's settings. The defaults of its waits and retries depend on the model and the failure, so they stay unset. */
export type RunSettings = Required<Omit<LoopSettings, 'stallTimeoutMs'>> & Pick<LoopSettings, 'stallTimeoutMs'>;

/** All that one run works with. What changes is in the journal's state. */
export interface ActiveRun extends RunSettings {
  journal: EngineJournal;
  signal: AbortSignal;
  workspace?: Workspace;
  notes?(): Promise<ProjectNotes>;
  research?: ExecuteOptions['research'];
  beforeModelCall?: ProjectRunOptions['beforeModelCall'];
  findProblems?: ProjectRunOptions['findProblems'];
  purpose?: 'research';
}
