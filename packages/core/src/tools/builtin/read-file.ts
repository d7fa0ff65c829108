import { z } from 'zod';
import { head, plural } from '../../text/clip.js';
import { numberLines, splitLines } from '../../text/lines.js';
import type { Tool } from '../define-tool.js';
import { DEFAULT_MAX_OUTPUT_CHARS } from '../output-limits.js';
import { defineProjectTool, filePath, readsPath } from './project-tool.js';
import { readText } from './text-file.js';

/** A page, with its closing note, stays under the cap on output. */
const PAGE_CHARS = DEFAULT_MAX_OUTPUT_CHARS - 1_000;

export const readFile: Tool = defineProjectTool({
  name: 'read_file',
  description:
    'Read a text file. Each line comes after its number and a tab, which are not part of the file. ' +
    'A long file comes a page at a time.',
  input: z.object({
    path: filePath,
    start_line: z.number().int().min(1).optional().describe('First line to read, from 1'),
    end_line: z.number().int().min(1).optional().describe('Last line to read'),
  }),
  access: readsPath,
  async execute({ path, start_line: first = 1, end_line: last }, { workspace }) {
    const lines = splitLines((await readText(workspace.files, path)).text);
    if (lines.length === 0) return `${path} is empty.`;
    if (first > lines.length)
      throw new Error(`start_line is ${first}, but ${path} has ${plural(lines.length, 'line')}.`);
    if (last !== undefined && last < first) throw new Error(`end_line (${last}) is before start_line (${first}).`);

    const wanted = lines.slice(first - 1, last);
    const page = firstPage(wanted, String(lines.length).length + 2);
    const end = first + page.length - 1;
    if (page.length === lines.length) return numberLines(page, first);
    const more = page.length < wanted.length ? ` Read on with start_line ${end + 1}.` : '';
    return `${numberLines(page, first)}\n[Lines ${first} to ${end} of ${lines.length}.${more}]`;
  },
});

function firstPage(lines: string[], overheadPerLine: number): string[] {
  let chars = 0;
  const overflow = lines.findIndex((line) => {
    chars += line.length + overheadPerLine;
    return chars > PAGE_CHARS;
  });
  if (overflow === -1) return lines;
  if (overflow > 0) return lines.slice(0, overflow);
  const line = lines[0] ?? '';
  return [`${head(line, PAGE_CHARS)}[… this line has ${line.length} characters. See the rest with bash: cut -c …]`];
}
