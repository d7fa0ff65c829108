import { z } from 'zod';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { describePreview, outputOrThrow } from './reports.js';

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 600_000;
/** Linux takes at most 128 KiB in one argument. */
const MAX_COMMAND_BYTES = 120_000;

export const bash: Tool = defineProjectTool({
  name: 'bash',
  description:
    'Run a Bash command in the project root, with no terminal and no input. Each call is a new shell. ' +
    'Use it for type checks, tests and moving files. Never start or stop the dev server: it is already running.',
  input: z.object({
    command: z
      .string()
      .min(1)
      .refine(
        (text) => Buffer.byteLength(text) <= MAX_COMMAND_BYTES,
        `is over ${MAX_COMMAND_BYTES} bytes. Save it with write_file and run that`,
      )
      .refine((text) => !text.includes('\0'), 'must not hold a NUL character'),
    timeout_ms: z.number().int().min(1).max(MAX_TIMEOUT_MS).optional().describe(`Default ${DEFAULT_TIMEOUT_MS}`),
  }),
  access: 'exclusive',
  effects: { runs: 'command', takesSecrets: true },
  async execute({ command, timeout_ms: timeoutMs = DEFAULT_TIMEOUT_MS }, { workspace, signal, progress }) {
    // On first use, so that importing core does not load the Bash parser.
    const { skipDevServer } = await import('../shell/skip-dev-server.js');
    const { skipped, rest } = skipDevServer(command);
    const notice = skipped
      ? `[Skipped starting or stopping a dev server, since one is managed for you. ${describePreview(workspace.preview.state)} ` +
        'Use read_logs to see its output, or restart_preview to restart it.]\n'
      : '';
    if (rest === undefined) return notice.trimEnd();

    const result = await workspace.run(rest, { timeoutMs, signal, onOutput: progress });
    const advice = `It had ${timeoutMs} ms. If it needs longer, raise timeout_ms. If it waits or watches, run it in a mode that exits.`;
    const output = outputOrThrow({ ...result, output: notice + result.output }, advice);
    return `${output.trimEnd()}\n[Exit code 0.]`.replace(/^\n+/, '');
  },
});
