import { posix } from 'node:path';
import type { FileState } from '../log/file-state.js';
import type { LogState } from '../log/state.js';
import type { ToolSpec } from '../ports/model.js';
import { isLockFile } from '../ports/project-paths.js';
import type { WorkspaceFiles } from '../ports/workspace.js';
import type { EntryBody, FileChange, ShownFile } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { quoted } from '../text/quoted.js';

const MAX_NAMED = 50;
const CAUSES = {
  edited: 'The user changed or uploaded these files. Keep their changes.',
  pulled: 'The user pulled changes to these files from git. Keep them.',
  asked:
    'The user reverted the project to an earlier checkpoint, so some work above is undone. Do not redo it unless asked. These files changed.',
  broken: 'The work above left the app broken, so the system undid it. These files changed.',
};

/** Adds word of the user's changes to entries that go to the model: a message, or the results that end a step. */
export function withEditNotice(bodies: EntryBody[], { files, run }: LogState): EntryBody[] {
  const notice = noticeOf(files);
  if (!notice) return bodies;
  if (bodies.some(({ type }) => type === 'user_message')) {
    return bodies.map((body) =>
      body.type === 'user_message' ? { ...body, briefing: (body.briefing ?? '') + notice } : body,
    );
  }
  const results = bodies.filter(({ type }) => type === 'tool_result').length;
  return results > 0 && results === run.openCalls.length
    ? [...bodies, { type: 'user_message', briefing: notice }]
    : bodies;
}

function noticeOf({ unseen, tree, cause }: FileState): string {
  const paths = [...unseen]
    .filter(([, { told }]) => !told)
    .map(([path, { isNew }]) => (!tree.has(path) ? `${path} (deleted)` : isNew ? `${path} (new)` : path));
  if (paths.length === 0) return '';
  const what = CAUSES[cause ?? 'edited'];
  return `<user_edits>\n${what} Read one before you replace it.\n${listOf(paths)}\n</user_edits>\n\n`;
}

/** A read counts only once the model has been told of the edit, since an earlier one may have got the old content. */
export function markReads(bodies: EntryBody[], shownBy: Map<string, ShownFile>, { unseen }: FileState): EntryBody[] {
  return bodies.map((body) => {
    const shown = body.type === 'tool_result' && shownBy.get(body.callId);
    return shown && unseen.get(shown.path)?.told ? { ...body, shown } : body;
  });
}

/** Names the user's unread files that a command has deleted or changed, which could not be known beforehand. */
export function lostEditsNote(changes: FileChange[], { unseen, appFiles, tree }: FileState): string {
  const isInstalls = ({ path, file }: FileChange): boolean =>
    isLockFile(path) || (path === 'package.json' && file !== null);
  const lost = changes
    .filter((change) => tree.has(change.path) && !isInstalls(change))
    .filter(({ path, file }) => unseen.has(path) || (!file && appFiles.has(path)))
    .map(({ path, file }) => `${path} (${file ? 'changed' : 'deleted'})`);
  if (lost.length === 0) return '';
  const advice = 'If their work is gone, tell the user, who can restore it from an earlier version.';
  return `<user_edits>\nYour command touched files of the user's that you had not read. ${advice}\n${listOf(lost)}\n</user_edits>`;
}

function listOf(paths: string[]): string {
  const more = paths.length > MAX_NAMED ? `\n[${paths.length - MAX_NAMED} more]` : '';
  return quoted(paths.slice(0, MAX_NAMED).join('\n')) + more;
}

/** Why a call must not run, if it would replace or delete a change of the user's that the model has not read. */
export async function staleWrite(
  call: ToolCall,
  spec: ToolSpec | undefined,
  { unseen, tree }: FileState,
  files: WorkspaceFiles,
): Promise<string | undefined> {
  const { runs, replaces = spec?.streamsFile?.path } = spec?.effects ?? {};
  const command = runs && call.input[runs];
  if (typeof command === 'string') {
    // What a command does to a file cannot be known beforehand, so naming one is enough.
    const named = [...unseen.keys()].find((path) => tree.has(path) && mentions(command, posix.basename(path)));
    return named && mustRead(named, unseen);
  }
  const given = replaces && call.input[replaces];
  if (unseen.size === 0 || typeof given !== 'string') return undefined;
  const target = await files.resolve(given).catch(() => undefined);
  const [path] =
    [...unseen].find(([path, { told }]) => `${path}/`.startsWith(`${target}/`) && (tree.has(path) || !told)) ?? [];
  if (path === undefined) return undefined;
  return tree.has(path)
    ? mustRead(path, unseen)
    : `Not run: the user has just deleted ${path}. Write it again only if it is really needed.`;
}

function mustRead(path: string, unseen: FileState['unseen']): string {
  if (unseen.get(path)?.byRevert)
    return `Not run: a revert has changed ${path} since you saw it. Read all of it with read_file first.`;
  return `Not run: the user has changed ${path} since you saw it. Read all of it with read_file, and keep their changes in your next reply.`;
}

function mentions(command: string, name: string): boolean {
  const pieces = command.split(name);
  return pieces.slice(1).some((after, index) => !/[\w.-]/.test((pieces[index]?.at(-1) ?? '') + after.charAt(0)));
}
