import type { ActorLimitsOptions, Authorization, Project } from '@buildloop/core';
import { z } from 'zod';
import { durationSchema, functionSchema } from '../check-input.js';

/**
 * An action that the chat handler passes to `authorize`. The names are the same as in `@buildloop/server`. Later
 * releases may add actions, so deny any action that you do not recognize.
 */
export type ChatAction = 'events' | 'send' | 'answer' | 'decide' | 'approvePlan' | 'abort' | 'upload';

/** Options for `createChatHandler()`. */
export interface ChatHandlerOptions {
  /**
   * Returns the user who made the request, as `{ id }`. To deny the request, return `{ status, message }`, or return
   * nothing for a plain 403. The callback is called with the action `events` for each request, and then with the action
   * that the request would perform. `projectId` is the chat's id. The page chooses that id, and the project may not
   * exist yet.
   *
   * @remarks For a body of over 2 MB, the callback is first called with the action `upload` and no `projectId`.
   */
  authorize(
    request: Request,
    asked: { projectId?: string; action: ChatAction },
  ): Authorization | Promise<Authorization>;
  /**
   * The preview proxy, or any object whose `urlOf` returns a project's public preview URL. Without this option, pages
   * receive the sandbox's own URL.
   */
  previews?: { urlOf(project: Project): string };
  /** Rate limits for each actor. A prompt that exceeds a limit is rejected with status 429. */
  limits?: ActorLimitsOptions;
  /**
   * The interval between keep-alive messages on an open stream, in milliseconds.
   *
   * @defaultValue `15_000` (15 seconds)
   */
  keepAliveMs?: number;
  /** Called with server-side errors whose details are hidden from the page. */
  onError?: (error: unknown) => void;
}

export const optionsSchema: z.ZodType = z.strictObject({
  authorize: functionSchema('is required: a function that returns the user as { id }, or nothing to deny the request'),
  previews: z.object({ urlOf: functionSchema() }).optional(),
  // `ActorLimits` checks these.
  limits: z.unknown().optional(),
  keepAliveMs: durationSchema.optional(),
  onError: functionSchema().optional(),
});
