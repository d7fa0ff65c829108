import { type Actor, BuildloopError } from '@buildloop/core';
import type { ChatAction, ChatHandlerOptions } from './options.js';

/** Gives the actor of one request, or throws `forbidden`. */
export type Permit = (action: ChatAction, projectId?: string) => Promise<Actor>;

export function permitFor(request: Request, authorize: ChatHandlerOptions['authorize']): Permit {
  return async (action, projectId) => {
    let actor: Awaited<ReturnType<typeof authorize>>;
    try {
      actor = await authorize(request, { projectId, action });
    } catch (cause) {
      // Wrapped, so that the host's own words never pass for a refusal that the page may read.
      throw new BuildloopError('internal', 'authorize threw. To refuse a request, return nothing.', { cause });
    }
    if (!actor) throw new BuildloopError('forbidden', 'That is not allowed. Check that you are signed in.');
    if (typeof actor.id === 'string' && actor.id !== '') return { id: actor.id };
    throw new BuildloopError('internal', 'authorize must give an actor, { id }, whose id is text, or nothing.');
  };
}
