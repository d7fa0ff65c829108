import type { ProjectNotes } from '../context/compaction-plan.js';
import { MEMORY_FILE } from '../ports/project-paths.js';
import type { ProjectRunOptions } from './loop.js';

/** Reads what a compaction carries forward. It does without what cannot be read, since it must not fail. */
export async function projectNotes({ workspace, journal, changedFiles }: ProjectRunOptions): Promise<ProjectNotes> {
  const memory = await workspace.files.read(MEMORY_FILE).catch(() => undefined);
  const inThisRun = await changedFiles().catch(() => []);
  return { memory: new TextDecoder().decode(memory), changedFiles: [...journal.state.changedFiles, ...inThisRun] };
}
