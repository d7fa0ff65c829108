import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import { MAX_REASON_CHARS } from '../log/approvals.js';
import { type Answer, answerSchema } from '../log/questions.js';
import type { Actor, Mode } from '../protocol/events.js';
import { type ImageInput, promptSchema } from '../protocol/messages.js';

export interface SendOptions {
  /** Any text of up to 200 characters, but for `.` and `..`. A new id creates a project. */
  projectId: string;
  prompt: string;
  /** Up to 8, which the model sees with the prompt. */
  images?: readonly ImageInput[];
  /** Default `build`. A run in `plan` mode changes nothing, and ends with a plan for `approvePlan()`. */
  mode?: Mode;
  /** During a run, wait and become the next one, in place of throwing `busy`. */
  queue?: boolean;
  /** The project type, locked at creation. Default `web`. */
  type?: string;
  /** The id of the model to use in place of the default. It never fails over. */
  model?: string;
  /** Who the run is for. The gates get it, and `run_started` holds its id. */
  actor?: Actor;
  /** Up to 200 characters. Sending a key again to the same project gives the run that it started, and starts none. */
  idempotencyKey?: string;
}

export type SteerOptions = Pick<SendOptions, 'projectId' | 'prompt' | 'images' | 'actor' | 'idempotencyKey'>;

export interface ApprovePlanOptions extends Pick<SendOptions, 'projectId' | 'model' | 'actor' | 'idempotencyKey'> {
  planId: string;
}

export interface DecideOptions {
  projectId: string;
  approvalId: string;
  decision: 'allow' | 'deny';
  /** Up to 2,000 characters. The model reads that of a denial. */
  reason?: string;
  /** Who decided, for the record. */
  actor?: Actor;
}

export interface AnswerOptions extends Answer {
  projectId: string;
}

export const projectIdSchema: z.ZodString = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters')
  // No URL can name them.
  .refine((id) => id !== '.' && id !== '..', 'must not be "." or ".."');

const projectId = projectIdSchema;

const actor = z.object({ id: z.string() }).optional();
const model = z.string().optional();
/** `checkImages` looks into them. */
const images = z.unknown().optional();
const requestSchema = z.strictObject({ projectId, actor, idempotencyKey: z.string().min(1).max(200).optional() });

export const sendSchema: z.ZodType = requestSchema.extend({
  prompt: promptSchema,
  images,
  mode: z.enum(['build', 'plan']).optional(),
  queue: z.boolean().optional(),
  type: z.string().optional(),
  model,
});

export const steerSchema: z.ZodType = requestSchema.extend({ prompt: promptSchema, images });

export const cancelSchema: z.ZodType = z.object({ projectId, messageId: z.string() });

export const approvePlanSchema: z.ZodType = requestSchema.extend({ planId: z.string(), model });

export const decideSchema: z.ZodType = z.object({
  projectId,
  approvalId: z.string(),
  decision: z.enum(['allow', 'deny']),
  reason: z.string().max(MAX_REASON_CHARS).optional(),
  actor,
});

export const projectAnswerSchema: z.ZodType = answerSchema.extend({ projectId });

export const closeSchema: z.ZodType = z.strictObject({ drainMs: z.int().min(0).max(MAX_TIMER_MS).optional() });

export const eventsSchema: z.ZodType = z.strictObject({
  projectId,
  after: z.int().min(0).optional(),
  signal: z.unknown().optional(),
});
