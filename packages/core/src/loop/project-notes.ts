import type { ProjectNotes } from '../context/compaction-plan.js';
import { changedInRun } from '../log/state.js';
import { INSTRUCTIONS_FILE, MEMORY_FILE } from '../ports/project-paths.js';
import type { ProjectRunOptions } from './loop.js';

/** Reads what a compaction carries forward. It does without what cannot be read, since it must not fail. */
export async function projectNotes({ workspace, journal: { state } }: ProjectRunOptions): Promise<ProjectNotes> {
  const read = async (path: string): Promise<string> =>
    new TextDecoder().decode(await workspace.files.read(path).catch(() => undefined));
  const [memory, instructions] = await Promise.all([read(MEMORY_FILE), read(INSTRUCTIONS_FILE)]);
  return { memory, instructions, mode: state.run.mode, changedFiles: [...state.changedFiles, ...changedInRun(state)] };
}
