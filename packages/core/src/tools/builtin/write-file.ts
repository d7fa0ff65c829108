import { posix } from 'node:path';
import { z } from 'zod';
import { isNeverStored } from '../../ports/project-paths.js';
import { plural } from '../../text/clip.js';
import { splitBom, type TextFile } from '../../text/decode.js';
import { splitLines, usualLineEnding } from '../../text/lines.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { refuseElision } from '../edit/elision.js';
import { filePath, writesPath } from './file-access.js';
import { assertWritable, readTextIfExists, writeText } from './text-file.js';

export const writeFile: Tool = defineProjectTool({
  name: 'write_file',
  description:
    'Create a file, or replace all of one. Missing folders are created. Give the complete content: ' +
    'nothing of the old file is kept. To change part of a file, use edit_file.',
  input: z.object({ path: filePath, content: z.string().describe('The whole file') }),
  access: writesPath,
  effects: { takesSecrets: true },
  streamsFile: { path: 'path', content: 'content' },
  repeatable: true,
  async execute({ path, content }, { workspace: { files } }) {
    // First, since comparing it with the old file is slow when both are large.
    assertWritable(path, content);
    const old = await readTextIfExists(files, path);
    if (old) refuseElision(path, old.text, content);

    const next = old ? inFormOf(old, content) : content;
    if (old && next === old.bom + old.text) {
      const note = next === content ? '' : ' Its line endings and byte order mark are kept. Use bash to change those.';
      return `${path} already has this content.${note}`;
    }
    await writeText(files, path, next);
    const fate = isNeverStored(posix.normalize(path))
      ? ' That folder is not saved with the project, so the file will be lost.'
      : '';
    return `${old ? 'Replaced' : 'Created'} ${path} (${plural(splitLines(content).length, 'line')}).${fate}`;
  },
});

/** The model cannot see a BOM or CRLF, so a rewrite keeps them for it. */
function inFormOf(old: TextFile, content: string): string {
  const { bom, text } = splitBom(content);
  return (old.bom || bom) + (usualLineEnding(old.text) === '\r\n' ? text.replace(/\r?\n/g, '\r\n') : text);
}
