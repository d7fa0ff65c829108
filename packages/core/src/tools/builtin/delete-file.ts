import { z } from 'zod';
import { hasCode } from '../../protocol/errors.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { filePath } from './file-access.js';
import { missingFile } from './text-file.js';

export const deleteFile: Tool = defineProjectTool({
  name: 'delete_file',
  description: 'Delete a file, or a folder with all that is in it.',
  input: z.object({ path: filePath }),
  // Deleting a symlink changes where the paths of later calls lead.
  access: 'exclusive',
  effects: { replaces: 'path', takesSecrets: true },
  repeatable: true,
  async execute({ path }, { workspace }) {
    await workspace.files.delete(path).catch(async (error: unknown) => {
      throw hasCode(error, 'not_found') ? await missingFile(workspace.files, path) : error;
    });
    return `Deleted ${path}.`;
  },
});
