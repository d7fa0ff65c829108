import { inBatches, LIMITS } from '../files/blobs.js';
import type { ProjectFile, Sandbox } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import type { ProjectType } from '../stacks/project-type.js';
import { byPath } from '../text/by-path.js';
import { tail } from '../text/clip.js';
import type { Dependencies } from './dependencies.js';
import { ProjectFiles } from './project-files.js';
import { runCommand } from './run-command.js';

const BUILD_TIMEOUT_MS = 600_000;
const LOG_CHARS = 6_000;

interface Building {
  sandbox: Sandbox;
  dependencies: Dependencies;
  type: ProjectType;
  signal: AbortSignal;
}

/** Builds the app and gives the files to deploy. It builds inside `node_modules`, which no checkpoint or watcher sees. */
export async function buildForProduction({ sandbox, dependencies, type, signal }: Building): Promise<ProjectFile[]> {
  const files = new ProjectFiles(sandbox);
  const folder = `node_modules/.buildloop-build-${crypto.randomUUID()}`;
  const failure = (how: string, log: string): BuildloopError =>
    new BuildloopError('build_failed', `The production build ${how}\n${tail(log, LOG_CHARS)}`.trim());

  const problem = await dependencies.ensure({ signal, retry: true });
  if (problem) throw failure(`could not start. ${problem.message}`, problem.output);
  try {
    const options = { kind: 'command', timeoutMs: BUILD_TIMEOUT_MS, signal } as const;
    const { exitCode, output } = await runCommand(sandbox, type.buildCommand(folder), options);
    signal.throwIfAborted();
    if (exitCode !== 0)
      throw failure(exitCode === undefined ? 'timed out.' : `failed with exit code ${exitCode}.`, output);

    const made = (await files.scan([folder], [])).all.filter(({ kind }) => kind === 'file').sort(byPath);
    if (made.length === 0) throw failure('made no files.', output);
    if (made.reduce((sum, { size }) => sum + size, 0) > LIMITS.projectBytes)
      throw failure(`made more than ${LIMITS.projectBytes} bytes.`, '');
    const built: ProjectFile[] = [];
    for (const batch of inBatches(made, ({ size }) => size)) {
      const reads = await files.readMany(
        batch.map(({ path }) => path),
        { maxBytes: LIMITS.projectBytes },
      );
      for (const [index, { path }] of batch.entries()) {
        const read = reads[index];
        if (read?.kind !== 'file') throw failure(`made ${path}, which cannot be read.`, '');
        built.push({ path: path.slice(folder.length + 1), bytes: read.bytes });
      }
    }
    return built;
  } finally {
    await files.delete(folder).catch(() => {});
  }
}
