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

/**
 * The tools that an `Orchestrator` gives the model by default. All of them need a project, except `ask_user` and
 * `spawn_subagent`.
 *
 * @example
 * ```ts
 * import { builtinTools, Orchestrator, ToolRegistry } from '@buildloop/core';
 *
 * const tools = new ToolRegistry(builtinTools.filter(({ spec }) => spec.name !== 'bash'));
 * const builder = new Orchestrator({ models, sandbox, tools });
 * ```
 */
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
