import { posix } from 'node:path';
import type { FileState } from '../log/file-state.js';
import type { LogState } from '../log/state.js';
import type { ToolSpec } from '../ports/model.js';
import type { WorkspaceFiles } from '../ports/workspace.js';
import type { EntryBody } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { quoted } from '../text/quoted.js';
import { specOf } from '../tools/specs.js';

const MAX_NAMED = 50;
const CAUSES = {
  edited: 'The user changed or uploaded these files. Keep their changes.',
  asked:
    'The user reverted the project to an earlier checkpoint, so some work above is undone. Do not redo it unless asked. These files changed.',
  broken:
    'The work above left the app broken, so the system went back to the last version that worked. These files changed.',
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

function noticeOf({ unseen, tree, reverted }: FileState): string {
  const paths = [...unseen]
    .filter(([, { told }]) => !told)
    .map(([path, { isNew }]) => (!tree.has(path) ? `${path} (deleted)` : isNew ? `${path} (new)` : path));
  if (paths.length === 0) return '';
  const more = paths.length > MAX_NAMED ? `\n[${paths.length - MAX_NAMED} more]` : '';
  const what = CAUSES[reverted ?? 'edited'];
  return `<user_edits>\n${what} Read one before you replace it.\n${quoted(paths.slice(0, MAX_NAMED).join('\n'))}${more}\n</user_edits>\n\n`;
}

/**
 * Marks the results that have read an edit of the user's. A read counts only once the model has been told of the edit,
 * since an earlier one may have got the old content. One that fails counts too, or a binary file could never be replaced.
 */
export function markReads(bodies: EntryBody[], specs: ToolSpec[], { files, run }: LogState): EntryBody[] {
  return bodies.map((body) => {
    if (body.type !== 'tool_result') return body;
    const { path = '', firstLine = '', lastLine = '' } = specOf(body, specs)?.effects?.shows ?? {};
    const input = run.openCalls.find(({ callId }) => callId === body.callId)?.input ?? {};
    const isWhole = !(Number(input[firstLine]) > 1) && input[lastLine] == null;
    const read = path && isWhole && storedPath(input[path], files);
    return read && files.unseen.get(read)?.told ? { ...body, readEdit: read } : body;
  });
}

/** A sandbox's folder is not known here, so an absolute path is matched by its longest ending. */
function storedPath(given: unknown, { tree }: FileState): string | undefined {
  if (typeof given !== 'string') return undefined;
  const names = posix.normalize(given).split('/');
  const paths = posix.isAbsolute(given) ? names.map((_, start) => names.slice(start).join('/')) : [names.join('/')];
  return paths.flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')]).find((path) => tree.has(path));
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
