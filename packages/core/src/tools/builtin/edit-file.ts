import { z } from 'zod';
import { plural } from '../../text/clip.js';
import { splitBom } from '../../text/decode.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { refuseElision } from '../edit/elision.js';
import { filePath, writesPath } from './file-access.js';
import { MAX_TEXT_BYTES, readText, writeText } from './text-file.js';

export const editFile: Tool = defineProjectTool({
  name: 'edit_file',
  description:
    'Replace one piece of text in a file. old_string must occur once, so include enough of the lines around it. ' +
    'Several edits to one file in the same reply are applied in order. A failed edit changes nothing.',
  input: z.object({
    path: filePath,
    old_string: z
      .string()
      .min(1, 'must not be empty. To create a file, use write_file')
      .describe('The text as it is in the file, without line numbers'),
    new_string: z.string().describe('The text to put in its place'),
    replace_all: z.boolean().optional().describe('Replace every occurrence'),
  }),
  access: writesPath,
  effects: { edits: 'path', takesSecrets: true },
  repeatable: true,
  async execute({ path, old_string, new_string, replace_all = false }, { workspace: { files } }) {
    // On first use, so that importing core does not load the diff library.
    const { applyEdit } = await import('../edit/apply-edit.js');
    const { bom, text } = await readText(files, path);
    const search = splitBom(old_string.toWellFormed()).text;
    const replacement = splitBom(new_string).text;

    const edit = applyEdit(text, { search, replacement, all: replace_all, maxLength: MAX_TEXT_BYTES });
    if ('problem' in edit) throw new Error(`${path} was not changed. ${edit.problem}`);
    refuseElision(path, search, replacement);
    await writeText(files, path, bom + edit.text);

    const where = edit.count === 1 ? `at line ${edit.firstLine}` : `in ${plural(edit.count, 'place')}`;
    const note = edit.loose
      ? ' old_string matched but for spacing or typography. Your change is in, and the rest is as it was.'
      : '';
    return `Edited ${path} ${where}.${note}`;
  },
});
