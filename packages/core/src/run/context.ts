import type { AppBrowser } from '../checks/app-browser.js';
import type { ProjectHandle } from '../live/project-handle.js';
import type { LogWriter } from '../log/log-writer.js';
import type { ProjectLog } from '../log/project-log.js';
import type { Secrets } from '../secrets/secrets.js';
import type { ProjectType } from '../stacks/project-type.js';

/** What the parts of one run share, once it has its sandbox. */
export interface RunContext {
  log: ProjectLog;
  writer: LogWriter;
  project: ProjectHandle;
  type: ProjectType;
  secrets: Secrets;
  /** Whether the model has the tool for it. */
  mayAddBackend: boolean;
  browser?: AppBrowser;
  signal: AbortSignal;
  onError(error: unknown): void;
}
