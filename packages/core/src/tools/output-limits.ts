import { OUTPUT_FOLDER } from '../ports/project-paths.js';
import type { Workspace } from '../ports/workspace.js';
import { clipMiddle, head } from '../text/clip.js';

/** About 8,000 tokens: a long source file, and a small part of any window. */
export const DEFAULT_MAX_OUTPUT_CHARS = 32_000;
/** How much of a longer output is kept for reading later. */
const MAX_KEPT_CHARS = 1_000_000;
/** How much of a call's progress reaches those who watch. */
const MAX_PROGRESS_CHARS = 100_000;

/** Cuts an output that is too long for the model. The whole goes to a file in the project, or else to the host. */
export async function capOutput(
  text: string,
  { callId, maxChars, workspace }: { callId: string; maxChars: number; workspace?: Workspace },
): Promise<{ output: string; fullOutput?: string }> {
  const path = `${OUTPUT_FOLDER}/${callId}.txt`;
  const output = clipMiddle(text, maxChars, `. Read or grep ${path} to see them`);
  if (output === text) return { output };
  const fullOutput = clipMiddle(text, MAX_KEPT_CHARS);
  // The file tools take a file with a NUL in it for binary.
  const saved = await workspace?.files.write(path, fullOutput.replaceAll('\0', '␀')).then(
    () => true,
    () => false,
  );
  return saved
    ? { output }
    : { output: clipMiddle(text, maxChars, '. Ask for less at a time to see them'), fullOutput };
}

/** Passes progress on until there has been too much of it. */
export function boundedProgress(send: (text: string) => void): (text: string) => void {
  let room = MAX_PROGRESS_CHARS;
  return (text) => {
    if (room < 0 || !text) return;
    send(text.length <= room ? text : `${head(text, room)}\n[… further output is not streamed …]\n`);
    room -= text.length;
  };
}
