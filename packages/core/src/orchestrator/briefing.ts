import { MEMORY_FILE } from '../ports/project-paths.js';
import type { PreviewState } from '../ports/workspace.js';
import { clipMiddle } from '../text/clip.js';
import { quoted } from '../text/quoted.js';
import type { FileChanges } from '../workspace/file-changes.js';
import type { ProjectWorkspace } from '../workspace/project-workspace.js';

// A briefing goes with every prompt, so its size is bounded.
const MAX_FILES_LISTED = 300;
const MAX_FILE_CHARS = 12_000;
const MAX_FILE_BYTES = 1_000_000;

/** The state of the project, which goes before each prompt so that the model spends no turn on looking around. */
export async function briefing(
  workspace: ProjectWorkspace,
  { files, isFirst, maxTurns }: { files: FileChanges['listing']; isFirst: boolean; maxTurns?: number },
): Promise<string> {
  const shown = [...(isFirst ? workspace.type.keyFiles : []), MEMORY_FILE];
  const contents = await Promise.all(shown.map((path) => fileSection(workspace, path)));
  const sections = [
    `<files>\n${quoted(treeOf(files))}\n</files>`,
    ...contents,
    previewFailure(workspace.preview.state),
    maxTurns && `<turns>${maxTurns}</turns>`,
  ];
  return `<project>\n${sections.filter(Boolean).join('\n')}\n</project>\n\n`;
}

function treeOf(files: FileChanges['listing']): string {
  if (typeof files === 'string') return `[${files} Find the folder that holds them with bash, and delete it.]`;
  const unlisted = files.length - MAX_FILES_LISTED;
  const tree = files.slice(0, MAX_FILES_LISTED).map(({ path }) => path);
  return [...tree, ...(unlisted > 0 ? [`[${unlisted} more. Use list_files.]`] : [])].join('\n');
}

/** Tells the model that the dev server is down, if it is. */
export function previewFailure(state: PreviewState): string {
  if (state.status !== 'failed') return '';
  return (
    `<preview_down>\nThe dev server is not running, so the user sees nothing. ${state.message} ` +
    `Fix the cause first: it starts again by itself.\n${quoted(state.logTail)}\n</preview_down>`
  );
}

async function fileSection({ files }: ProjectWorkspace, path: string): Promise<string> {
  const [read] = await files.readMany([path], { maxBytes: MAX_FILE_BYTES }).catch(() => []);
  if (read?.kind !== 'file') return '';
  const text = clipMiddle(new TextDecoder().decode(read.bytes).trimEnd(), MAX_FILE_CHARS, '. Use read_file');
  return `<file path="${path}">\n${quoted(text)}\n</file>`;
}
