import { BuildloopError } from '../protocol/errors.js';
import type { Actor } from '../protocol/events.js';

/** How `authorize` refuses in words of its own. The client gets the status and the message as they are. */
export interface Refusal {
  /** 401 if nobody is signed in, 403 if this user may not, and 429 if they must slow down. */
  status: 401 | 403 | 429;
  message: string;
  /** Sent as `Retry-After`. */
  retryAfterMs?: number;
}

/** What a handler's `authorize` gives: who is asking, a refusal, or nothing for a plain 403. */
export type Authorization = Actor | Refusal | null | undefined | false;

const CODES = { 401: 'unauthorized', 403: 'forbidden', 429: 'too_many_requests' } as const;

/** Calls a host's `authorize` for a handler. Gives the actor, or throws the refusal as a `BuildloopError`. */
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
    'authorize must give an actor, { id }, whose id is text, a refusal, { status: 401, 403 or 429, message }, or nothing.';
  throw new BuildloopError('internal', message);
}
