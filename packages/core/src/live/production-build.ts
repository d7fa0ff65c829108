import { inBatches, LIMITS } from '../files/blobs.js';
import type { ProjectFile, Sandbox } from '../ports/sandbox.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import { packServerCommand } from '../stacks/release/commands.js';
import { PAGES_FOLDER } from '../stacks/release/layout.js';
import type { Stack } from '../stacks/stack.js';
import { byPath } from '../text/by-path.js';
import { tail } from '../text/clip.js';
import type { Dependencies } from './dependencies.js';
import { runCommand } from './run-command.js';

const BUILD_TIMEOUT_MS = 600_000;
const LOG_CHARS = 6_000;

export interface Build {
  /** With paths from the site's root. */
  pages: ProjectFile[];
  /** For a project with a backend: what Node needs to run it, with paths from the folder that holds `dist`. */
  server?: ProjectFile[];
}

interface Building {
  sandbox: Sandbox;
  dependencies: Dependencies;
  stack: Stack;
  hasServer: boolean;
  /** The build stays there. */
  folder: string;
  signal: AbortSignal;
}

/** It is inside `node_modules`, which no checkpoint or watcher sees. */
export function newBuildFolder(): string {
  return `node_modules/.buildloop-build-${crypto.randomUUID()}`;
}

/** Builds the app as the sandbox has it. Throws `build_failed`. */
export async function buildForProduction(building: Building): Promise<Build> {
  const { sandbox, dependencies, stack, hasServer, folder, signal } = building;
  const problem = await dependencies.ensure({ signal, retry: true });
  if (problem) throw failure(`could not start. ${problem.message}`, problem.output);

  const inPages = hasServer ? `${PAGES_FOLDER}/` : '';
  const pagesCommand = stack.shellSetup + stack.buildCommand(hasServer ? `${folder}/${PAGES_FOLDER}` : folder);
  let log = '';
  for (const command of hasServer ? [pagesCommand, packServerCommand(folder)] : [pagesCommand]) {
    const options = { kind: 'command', timeoutMs: BUILD_TIMEOUT_MS, signal } as const;
    const { exitCode, output } = await runCommand(sandbox, command, options);
    signal.throwIfAborted();
    log += output.replaceAll(`${sandbox.directory}/`, '');
    if (exitCode !== 0)
      throw failure(exitCode === undefined ? 'timed out.' : `failed with exit code ${exitCode}.`, log);
  }

  const files = await readFolder(sandbox, folder);
  const pages = files.flatMap((file) =>
    file.path.startsWith(inPages) ? { ...file, path: file.path.slice(inPages.length) } : [],
  );
  if (pages.length === 0) throw failure('made no files.', log);
  return hasServer ? { pages, server: files.filter(({ path }) => !path.startsWith(inPages)) } : { pages };
}

function failure(how: string, log = ''): BuildloopError {
  return new BuildloopError('build_failed', `The production build ${how}\n${tail(log, LOG_CHARS)}`.trim());
}

async function readFolder(sandbox: Sandbox, folder: string): Promise<ProjectFile[]> {
  const found = await sandbox.scan({ under: [folder], skip: [], maxFiles: LIMITS.files }).catch((error: unknown) => {
    throw hasCode(error, 'too_large') ? failure(`made more than ${LIMITS.files} files.`) : error;
  });
  const made = found.filter(({ kind }) => kind === 'file').sort(byPath);
  if (made.reduce((sum, { size }) => sum + size, 0) > LIMITS.projectBytes)
    throw failure(`made more than ${LIMITS.projectBytes} bytes.`);
  const files: ProjectFile[] = [];
  for (const batch of inBatches(made, ({ size }) => size)) {
    const reads = await sandbox.readFiles(
      batch.map(({ path }) => path),
      { maxBytes: LIMITS.projectBytes },
    );
    for (const [index, { path, mode }] of batch.entries()) {
      const read = reads[index];
      if (read?.kind !== 'file') throw failure(`made ${path}, which cannot be read.`);
      files.push({ path: path.slice(folder.length + 1), bytes: read.bytes, ...(mode & 0o100 && { mode: 0o755 }) });
    }
  }
  return files;
}
