import { z } from 'zod';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { describePreview } from './reports.js';

const DEFAULT_LINES = 60;

export const readLogs: Tool = defineProjectTool({
  name: 'read_logs',
  description:
    "Read the end of the dev server's log. It shows compile and runtime errors only while someone has the preview " +
    'open, so a quiet log does not prove that the app works.',
  input: z.object({ lines: z.number().int().min(1).max(500).optional().describe(`Default ${DEFAULT_LINES}`) }),
  readOnly: true,
  access: () => ({ reads: ['.'] }),
  execute: ({ lines = DEFAULT_LINES }, { workspace: { preview } }) =>
    `${describePreview(preview.state)}\n${preview.logs(lines) || 'The log is empty.'}`,
});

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
