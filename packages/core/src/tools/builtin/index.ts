import type { Tool } from '../define-tool.js';
import { askUser } from './ask-user.js';
import { bash } from './bash.js';
import { checkApp } from './check-app.js';
import { deleteFile } from './delete-file.js';
import { editFile } from './edit-file.js';
import { grep } from './grep.js';
import { installPackages } from './install-packages.js';
import { listFiles } from './list-files.js';
import { readLogs, restartPreview } from './preview-tools.js';
import { readFile } from './read-file.js';
import { spawnSubagent } from './spawn-subagent.js';
import { writeFile } from './write-file.js';

/** The tools that an `Orchestrator` gives the model by default. All but the last two need a project. */
export const builtinTools: readonly Tool[] = Object.freeze([
  readFile,
  writeFile,
  editFile,
  deleteFile,
  listFiles,
  grep,
  bash,
  installPackages,
  readLogs,
  restartPreview,
  checkApp,
  askUser,
  spawnSubagent,
]);
