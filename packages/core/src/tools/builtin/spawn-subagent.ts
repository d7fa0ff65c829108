import { z } from 'zod';
import { messageOf } from '../../protocol/errors.js';
import { clipMiddle } from '../../text/clip.js';
import { quoted } from '../../text/quoted.js';
import { defineTool, type Tool } from '../define-tool.js';

const MAX_RESEARCHERS = 4;
/** Left free in each researcher's share of the output, for its tags and a note of what was cut. */
const FRAME_CHARS = 100;

/** The `spawn_subagent` tool. A call runs up to four read-only researchers in parallel, each with its own context. */
export const spawnSubagent: Tool = defineTool({
  name: 'spawn_subagent',
  description:
    'Send researchers to read and search, in parallel, and get back only their findings. Use it for questions that ' +
    'take reading many files. They cannot write or run commands, and know nothing but their task.',
  input: z.object({
    tasks: z
      .array(z.string().max(20_000).regex(/\S/, 'must not be blank'))
      .min(1)
      .max(MAX_RESEARCHERS)
      .describe('One for each researcher: what to find out, and all that it needs to know'),
  }),
  // Researchers then see this step's earlier writes, and two such calls do not make eight of them.
  access: 'exclusive',
  repeatable: true,
  whilePlanning: true,
  async execute({ tasks }, { research, callId, maxOutputChars }) {
    if (!research) throw new Error('There is nobody to delegate to here. Do the research yourself.');
    const outcomes = await Promise.allSettled(tasks.map((task, index) => research({ task, callId, index })));

    const share = Math.max(FRAME_CHARS, Math.floor(maxOutputChars / tasks.length) - FRAME_CHARS);
    const reports = outcomes.map((outcome, index) => {
      const text =
        outcome.status === 'fulfilled' ? outcome.value : `[This researcher failed. ${messageOf(outcome.reason)}]`;
      return `<findings task="${index + 1}">\n${clipMiddle(quoted(text.trim()), share)}\n</findings>`;
    });
    if (outcomes.every(({ status }) => status === 'rejected')) throw new Error(reports.join('\n'));
    return reports.join('\n');
  },
});
