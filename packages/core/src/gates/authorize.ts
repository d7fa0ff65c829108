import { BuildloopError } from '../protocol/errors.js';
import type { Actor } from '../protocol/events.js';

/**
 * A value that `authorize` returns to deny a request with a custom message. The client receives the status and the
 * message unchanged.
 */
interface Refusal {
  /**
   * The HTTP status: 401 if no user is signed in, 403 if the user is not allowed, or 429 if the user must slow down.
   */
  status: 401 | 403 | 429;
  /** The message for the user. */
  message: string;
  /** How long the client should wait before it retries, in milliseconds. The handler sends a `Retry-After` header. */
  retryAfterMs?: number;
}

/**
 * The result of a handler's `authorize` callback. Return the user who made the request to allow it. Return a `Refusal`
 * to deny it with a custom message, or `null`, `undefined` or `false` for a plain 403.
 */
export type Authorization = Actor | Refusal | null | undefined | false;

const CODES = { 401: 'unauthorized', 403: 'forbidden', 429: 'too_many_requests' } as const;

/**
 * Calls an `authorize` callback and returns the actor, for use in a custom handler. If the callback denies the request,
 * throws a `BuildloopError` with the code `unauthorized`, `forbidden` or `too_many_requests`. If the callback throws or
 * returns an invalid value, throws `internal`.
 *
 * @example
 * ```ts
 * import { authorizedActor } from '@buildloop/core';
 *
 * declare const session: { userId: string } | undefined;
 * const actor = await authorizedActor(() => session && { id: session.userId });
 * ```
 */
export async function authorizedActor(authorize: () => Authorization | Promise<Authorization>): Promise<Actor> {
  const answer = await (async () => authorize())().catch((cause: unknown) => {
    // Wrapped, so that the host's own words never pass for a refusal that the page may read.
    throw new BuildloopError('internal', 'authorize threw. To refuse a request, return nothing.', { cause });
  });
  if (!answer) throw new BuildloopError('forbidden', 'That is not allowed. Check that you are signed in.');
  const { id, status, message: given, retryAfterMs } = answer as Partial<Actor & Refusal>;
  // A refusal that was spread over a user has an id too, and one with a slip in its other fields still refuses.
  if (status && Object.hasOwn(CODES, status)) {
    const wait = Number.isFinite(retryAfterMs) ? Math.max(0, Number(retryAfterMs)) : undefined;
    const words = typeof given === 'string' && given ? given : 'That is not allowed.';
    throw new BuildloopError(CODES[status], words, {
      retryable: CODES[status] === 'too_many_requests',
      retryAfterMs: wait,
    });
  }
  if (typeof id === 'string' && id !== '') return { id };
  const message =
    'authorize must return an actor ({ id } with a non-empty string id), a refusal ({ status: 401, 403 or 429, message }), or nothing.';
  throw new BuildloopError('internal', message);
}
