import type { ProjectNotes } from '../context/compaction-plan.js';
import { changedInRun } from '../log/state.js';
import { MEMORY_FILE } from '../ports/project-paths.js';
import type { ProjectRunOptions } from './loop.js';

/** Reads what a compaction carries forward. It does without what cannot be read, since it must not fail. */
export async function projectNotes({ workspace, journal: { state } }: ProjectRunOptions): Promise<ProjectNotes> {
  const memory = await workspace.files.read(MEMORY_FILE).catch(() => undefined);
  return { memory: new TextDecoder().decode(memory), changedFiles: [...state.changedFiles, ...changedInRun(state)] };
}
