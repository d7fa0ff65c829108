import { z } from 'zod';
import { defineTool, Question, type Tool } from '../define-tool.js';

/** The `ask_user` tool. A call emits a `question` event, and parks the run until your code calls `answer()`. */
export const askUser: Tool = defineTool({
  name: 'ask_user',
  description:
    'Ask the user one question, and wait for the answer. Use it only when a wrong guess would waste the work or ' +
    'lose their data. Other calls in the same reply run without waiting, so keep back those that depend on it.',
  input: z.object({
    question: z.string().max(2_000).regex(/\S/, 'must not be blank'),
    options: z
      .array(z.string().min(1).max(200))
      .max(8)
      .optional()
      .describe('Likely answers. The user may give another'),
  }),
  repeatable: true,
  whilePlanning: true,
  effects: { asks: 'question' },
  execute: ({ question, options }) => new Question(question, options),
});
