import { type Actor, authorizedActor } from '@buildloop/core';
import type { ChatAction, ChatHandlerOptions } from './options.js';

/** Gives the actor of one request, or throws the refusal. */
export type Permit = (action: ChatAction, projectId?: string) => Promise<Actor>;

export function permitFor(request: Request, authorize: ChatHandlerOptions['authorize']): Permit {
  return (action, projectId) => authorizedActor(() => authorize(request, { projectId, action }));
}
