import { z } from 'zod';
import { SKIP } from '../../log/waits.js';
import { isPublicName } from '../../secrets/env-files.js';
import { SECRET_NAME } from '../../secrets/project-secrets.js';
import { defineProjectTool, Question, type Tool } from '../define-tool.js';

/**
 * The `request_secret` tool. A call emits a `question` event whose `secret` field is set. The user's answer is passed
 * only to the orchestrator's `saveSecret` callback.
 */
export const requestSecret: Tool = defineProjectTool({
  name: 'request_secret',
  description:
    "Ask the user for a key that the app's server needs, and wait. You never see it: server code reads it from " +
    'process.env. Never ask for a key in any other way, and never use one in a page. Write the code so that a route ' +
    'answers 503, with a plain message, while its key is missing.',
  input: z.object({
    name: z
      .string()
      .max(100)
      .regex(/^[A-Z][A-Z\d_]*$/, 'must be capitals, digits and underscores')
      .refine((name) => SECRET_NAME.test(name) && name !== 'DATABASE_URL', 'is a variable that the system sets')
      .refine((name) => !isPublicName(name), 'has a prefix that would put it in the page, for anyone to read')
      .describe('Of the variable, such as STRIPE_SECRET_KEY'),
    reason: z.string().max(500).optional().describe('For the user: what it is for, and where to get it'),
  }),
  repeatable: true,
  effects: { asks: 'reason' },
  execute: ({ name, reason = '' }) => new Question(`The app needs ${name}. ${reason}`.trim(), [SKIP], name),
});
