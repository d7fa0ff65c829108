import { setImmediate as nextTick } from 'node:timers/promises';
import { z } from 'zod';
import type { FileInfo } from '../../ports/sandbox.js';
import { plural } from '../../text/clip.js';
import { decodeText } from '../../text/decode.js';
import { splitLines } from '../../text/lines.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { readsPath } from './file-access.js';
import { lineMatcher } from './line-matcher.js';
import { folderPath, glob, selectFiles } from './select-files.js';
import { MAX_TEXT_BYTES } from './text-file.js';

const MAX_MATCHES = 200;
const MAX_SKIPPED_NAMED = 5;
/** These name every package many times over, so they are searched only when asked for. */
const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
/** Files are fetched in batches of about this size, which bounds both round trips and memory. */
const BATCH_BYTES = 4_000_000;
/** Other runs share the process, so a search gives way to them after this much text. */
const CHARS_PER_TICK = 100_000;

export const grep: Tool = defineProjectTool({
  name: 'grep',
  description:
    'Search the text files that list_files would list, and a lock file only if path names it. ' +
    'Gives path:line:text for each line that matches.',
  input: z.object({
    pattern: z.string().min(1).max(1_000).describe('A regular expression, without lookaround or backreferences'),
    path: folderPath,
    glob,
    ignore_case: z.boolean().optional(),
  }),
  readOnly: true,
  access: readsPath,
  effects: { takesSecrets: true },
  async execute(input, { workspace: { files }, signal }) {
    const find = await lineMatcher(input.pattern, input.ignore_case);
    const selected = (await selectFiles(files, input)).filter(
      ({ kind, path }) => kind === 'file' && (!LOCK_FILE.test(path) || LOCK_FILE.test(input.path ?? input.glob ?? '')),
    );
    const found: string[] = [];
    const skipped: string[] = [];
    let searchedChars = 0;

    for (const paths of batches(selected)) {
      for (const [index, read] of (await files.readMany(paths, { maxBytes: MAX_TEXT_BYTES })).entries()) {
        const file = read.kind === 'file' ? decodeText(read.bytes) : undefined;
        if (!file) skipped.push(paths[index] as string);
        for (const [number, line] of splitLines(file?.text ?? '').entries()) {
          const shown = find(line);
          if (shown !== undefined && found.push(`${paths[index]}:${number + 1}:${shown}`) > MAX_MATCHES) {
            return `${found.slice(0, -1).join('\n')}\n[Stopped at ${MAX_MATCHES} matches. Narrow the pattern, path or glob.]`;
          }
          searchedChars += line.length + 1;
          if (searchedChars > CHARS_PER_TICK) searchedChars = await nextTick(0, { signal });
        }
      }
    }
    return (
      (found.join('\n') || `No matches in ${plural(selected.length - skipped.length, 'file')}.`) + notSearched(skipped)
    );
  },
});

function* batches(files: FileInfo[]): Generator<string[]> {
  let paths: string[] = [];
  let bytes = 0;
  for (const { path, size } of files) {
    paths.push(path);
    bytes += size;
    if (bytes < BATCH_BYTES) continue;
    yield paths;
    paths = [];
    bytes = 0;
  }
  if (paths.length > 0) yield paths;
}

function notSearched(paths: string[]): string {
  if (paths.length === 0) return '';
  const more = paths.length > MAX_SKIPPED_NAMED ? ` and ${paths.length - MAX_SKIPPED_NAMED} more` : '';
  return `\n[Not searched, being too large or not UTF-8 text: ${paths.slice(0, MAX_SKIPPED_NAMED).join(', ')}${more}.]`;
}
