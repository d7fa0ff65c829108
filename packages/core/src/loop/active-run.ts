import type { ProjectNotes } from '../context/compaction-plan.js';
import type { EngineJournal } from '../log/journal.js';
import type { Workspace } from '../ports/workspace.js';
import type { ExecuteOptions } from '../tools/tool-registry.js';
import type { LoopSettings, ProjectRunOptions, RetryOptions } from './loop.js';

/** All that one run works with. What changes is in the journal's state. */
export interface ActiveRun extends Required<LoopSettings> {
  retry: Required<RetryOptions>;
  journal: EngineJournal;
  signal: AbortSignal;
  workspace?: Workspace;
  notes?(): Promise<ProjectNotes>;
  research?: ExecuteOptions['research'];
  beforeModelCall?: ProjectRunOptions['beforeModelCall'];
  findProblems?: ProjectRunOptions['findProblems'];
  purpose?: 'research';
}
