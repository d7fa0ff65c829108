import type { ActorLimitsOptions, Authorization, Project } from '@buildloop/core';
import { z } from 'zod';
import { durationSchema, functionSchema } from '../check-input.js';

/** The same names as `@buildloop/server` uses. Later releases add actions, so refuse those that you do not know. */
export type ChatAction = 'events' | 'send' | 'answer' | 'decide' | 'approvePlan' | 'abort' | 'upload';

export interface ChatHandlerOptions {
  /**
   * Gives who is asking. To refuse, it gives `{ status, message }`, or nothing for a plain 403.
   * `projectId` is the chat's id, which the page chooses, and may name a
   * project that does not exist yet. Each request is asked about as `events`, and then as what it would change.
   * `upload` is for a body of over 2 MB, and has no `projectId`.
   */
  authorize(
    request: Request,
    asked: { projectId?: string; action: ChatAction },
  ): Authorization | Promise<Authorization>;
  /** A preview proxy, or any object that gives a project's public address. Without one, pages get the sandbox's own. */
  previews?: { urlOf(project: Project): string };
  /** For each actor. Past one, a prompt gets 429. */
  limits?: ActorLimitsOptions;
  /** How often an open stream gets a sign of life. Default: 15 seconds. */
  keepAliveMs?: number;
  /** Gets the faults whose details are kept from the page. */
  onError?: (error: unknown) => void;
}

export const optionsSchema: z.ZodType = z.strictObject({
  authorize: functionSchema('is required: a function that gives an actor, { id }, or nothing'),
  previews: z.object({ urlOf: functionSchema() }).optional(),
  // `ActorLimits` checks these.
  limits: z.unknown().optional(),
  keepAliveMs: durationSchema.optional(),
  onError: functionSchema().optional(),
});
