import type { FileInfo } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import type { FileScan, ProjectFiles } from './project-files.js';

export interface FileChanges {
  /** The files at the start, less the ignored ones, or why they cannot be listed. */
  listing: FileInfo[] | string;
  /** The paths written or deleted since the start, sorted. None, if there are too many files to tell. */
  sinceStart(): Promise<string[]>;
}

/** Too many files is no failure here, since only a run that goes on can delete them. */
export async function trackChanges(files: ProjectFiles): Promise<FileChanges> {
  const scan = (): Promise<FileScan | string> =>
    files.scan().catch((error: unknown) => {
      if (error instanceof BuildloopError && error.code === 'too_large') return error.message;
      throw error;
    });
  const before = await scan();
  if (typeof before === 'string') return { listing: before, sinceStart: async () => [] };

  return {
    listing: before.all.filter(({ path }) => !before.isIgnored(path)),
    async sinceStart() {
      const after = await scan();
      // Ignored files are left out last, so that a new rule does not make them look deleted.
      return typeof after === 'string'
        ? []
        : changedPaths(before.all, after.all).filter((path) => !after.isIgnored(path));
    },
  };
}

function changedPaths(before: FileInfo[], after: FileInfo[]): string[] {
  const untouched = new Map(before.map(({ path, version }) => [path, version]));
  const written = after.filter(({ path, version }) => untouched.get(path) !== version).map(({ path }) => path);
  for (const { path } of after) untouched.delete(path);
  return [...written, ...untouched.keys()].sort();
}
