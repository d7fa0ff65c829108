import { z } from 'zod';
import { head, plural, tail } from '../../text/clip.js';
import { numberLines, splitLines } from '../../text/lines.js';
import { checkImage } from '../check-image.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { IllustratedOutput } from '../with-images.js';
import { filePath, readsPath } from './file-access.js';
import { readBytes, readText } from './text-file.js';

/** Left free on a page for its closing note, so that the two stay under the cap on output. */
const NOTE_CHARS = 200;
const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|heic)$/i;

export const readFile: Tool = defineProjectTool({
  name: 'read_file',
  description:
    'Read a text file. Each line comes after its number and a tab, which are not part of the file. ' +
    'A long file comes a page at a time. A PNG, JPEG, GIF or WebP file is shown to you as a picture.',
  input: z.object({
    path: filePath,
    start_line: z.number().int().min(1).optional().describe('First line to read, from 1'),
    end_line: z.number().int().min(1).optional().describe('Last line to read'),
    start_column: z.number().int().min(1).optional().describe('Where to start in the first line, if it is very long'),
  }),
  readOnly: true,
  access: readsPath,
  effects: { takesSecrets: true },
  async execute(
    { path, start_line: first = 1, end_line: last, start_column: column = 1 },
    { workspace, maxOutputChars, noteShown },
  ) {
    // A file that cannot be shown counts as seen, or a binary one could never be replaced.
    noteShown?.({ path });
    if (IMAGE_NAME.test(path))
      return new IllustratedOutput(`${path} follows.`, [checkImage(path, await readBytes(workspace.files, path))]);
    const lines = splitLines((await readText(workspace.files, path)).text);
    if (lines.length === 0) return `${path} is empty.`;
    const offsetOf = (count: number): number => lines.slice(0, count).reduce((sum, { length }) => sum + length + 1, 0);
    const from = offsetOf(first - 1) + column - 1;
    const shownTo = (to: number): void => noteShown?.({ path, part: { from, to, total: offsetOf(lines.length) } });
    shownTo(from);
    if (first > lines.length)
      throw new Error(`start_line is ${first}, but ${path} has ${plural(lines.length, 'line')}.`);
    if (last !== undefined && last < first) throw new Error(`end_line (${last}) is before start_line (${first}).`);

    const [line = '', ...following] = lines.slice(first - 1, last);
    if (column > Math.max(1, line.length)) {
      throw new Error(`start_column is ${column}, but line ${first} has ${plural(line.length, 'character')}.`);
    }
    const opening = tail(line, line.length - column + 1);
    const room = Math.max(maxOutputChars - NOTE_CHARS, NOTE_CHARS / 4);
    const page = linesThatFit([opening, ...following], room, String(lines.length).length + 2);
    if (page.length === 0) {
      const part = head(opening, room);
      shownTo(from + part.length);
      const next = `start_line ${first} and start_column ${line.length - opening.length + part.length + 1}`;
      return `${numberLines([part], first)}\n[Line ${first} has ${line.length} characters. Read on with ${next}.]`;
    }

    const end = first + page.length - 1;
    shownTo(offsetOf(end));
    if (page.length === lines.length) return numberLines(page, first);
    const more = page.length <= following.length ? ` Read on with start_line ${end + 1}.` : '';
    return `${numberLines(page, first)}\n[Lines ${first} to ${end} of ${lines.length}.${more}]`;
  },
});

/** The first line's number is not counted, so that any line no longer than `room` makes a page. */
function linesThatFit(lines: string[], room: number, overheadPerLine: number): string[] {
  let chars = -overheadPerLine;
  const overflow = lines.findIndex((line) => {
    chars += line.length + overheadPerLine;
    return chars > room;
  });
  return overflow === -1 ? lines : lines.slice(0, overflow);
}
