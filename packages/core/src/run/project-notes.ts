import type { ProjectNotes } from '../context/compaction-plan.js';
import { changedInRun, type LogState } from '../log/state.js';
import { INSTRUCTIONS_FILE, MEMORY_FILE } from '../ports/project-paths.js';
import type { Workspace } from '../ports/workspace.js';
import type { Secrets } from '../secrets/secrets.js';
import { clipMiddle } from '../text/clip.js';

const MAX_INSTRUCTIONS_CHARS = 32_000;

/** A file as the engine quotes it, or nothing if it cannot be read. It is masked first, since a cut could split a secret. */
export async function readNote(
  { files }: Pick<Workspace, 'files'>,
  path: string,
  secrets: Secrets,
  maxChars: number = Number.POSITIVE_INFINITY,
): Promise<string | undefined> {
  const bytes = await files.read(path).catch(() => undefined);
  return bytes && clipMiddle(secrets.mask(new TextDecoder().decode(bytes).trimEnd()), maxChars, '. Use read_file');
}

export function readInstructions(workspace: Pick<Workspace, 'files'>, secrets: Secrets): Promise<string | undefined> {
  return readNote(workspace, INSTRUCTIONS_FILE, secrets, MAX_INSTRUCTIONS_CHARS);
}

/** What a compaction carries forward. */
export async function projectNotes(workspace: Workspace, state: LogState, secrets: Secrets): Promise<ProjectNotes> {
  const [memory, instructions] = await Promise.all([
    readNote(workspace, MEMORY_FILE, secrets),
    readInstructions(workspace, secrets),
  ]);
  return { memory, instructions, mode: state.run.mode, changedFiles: [...state.changedFiles, ...changedInRun(state)] };
}
