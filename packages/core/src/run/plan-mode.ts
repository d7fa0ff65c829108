import type { Workspace } from '../ports/workspace.js';
import { BuildloopError } from '../protocol/errors.js';

async function refuse(): Promise<never> {
  throw new BuildloopError('forbidden', 'In plan mode the project can only be read.');
}

/** The workspace that a loop gets in plan mode. It stays valid when the sandbox is replaced. */
export function readOnly(workspace: Workspace): Workspace {
  return {
    files: {
      resolve: (path) => workspace.files.resolve(path),
      read: (path) => workspace.files.read(path),
      readMany: (paths, options) => workspace.files.readMany(paths, options),
      list: (under) => workspace.files.list(under),
      write: refuse,
      delete: refuse,
    },
    preview: {
      get state() {
        return workspace.preview.state;
      },
      logs: (lines) => workspace.preview.logs(lines),
      fetch: (path, options) => workspace.preview.fetch(path, options),
      restart: refuse,
    },
    run: refuse,
    addPackages: refuse,
  };
}
