import { z } from 'zod';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { describePreview } from './reports.js';

export const restartPreview: Tool = defineProjectTool({
  name: 'restart_preview',
  description:
    'Restart the dev server. Edits and installs reach the preview without this, so use it only when the server is stuck.',
  input: z.object({}),
  access: 'exclusive',
  repeatable: true,
  async execute(_input, { workspace }) {
    const state = await workspace.preview.restart();
    if (state.status === 'failed') throw new Error(`${describePreview(state)}\n${state.logTail}`);
    return `Restarted. ${describePreview(state)}`;
  },
});
