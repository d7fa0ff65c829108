import { z } from 'zod';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { readsPath } from './file-access.js';
import { folderPath, glob, selectFiles } from './select-files.js';

export const listFiles: Tool = defineProjectTool({
  name: 'list_files',
  description:
    'List files at any depth. node_modules and whatever .gitignore names are left out, unless path is inside them.',
  input: z.object({ path: folderPath, glob }),
  readOnly: true,
  access: readsPath,
  effects: { takesSecrets: true },
  async execute(input, { workspace }) {
    const files = await selectFiles(workspace.files, input);
    return (
      files.map(({ path, kind }) => (kind === 'symlink' ? `${path} (symlink)` : path)).join('\n') || 'No files found.'
    );
  },
});
