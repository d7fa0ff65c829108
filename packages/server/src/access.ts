import { type Actor, BuildloopError } from '@buildloop/core';
import type { Action, Settings } from './options.js';

/** Who `authorize` says is asking, if it allows this. */
export async function actorOf(
  { authorize }: Settings,
  request: Request,
  action: Action,
  projectId?: string,
): Promise<Actor | undefined> {
  const actor = await (async () => authorize(request, { projectId, action }))().catch((cause: unknown) => {
    throw new BuildloopError('internal', 'authorize threw. To refuse a request, return nothing.', { cause });
  });
  if (!actor) return undefined;
  if (typeof actor.id === 'string' && actor.id !== '') return { id: actor.id };
  throw new BuildloopError('internal', 'authorize must give an actor, { id }, whose id is text, or nothing.');
}

/** The refusal is the same whether or not the project exists. */
export async function requireActor(...asked: Parameters<typeof actorOf>): Promise<Actor> {
  const actor = await actorOf(...asked);
  if (!actor) throw new BuildloopError('forbidden', 'That is not allowed. Check that you are signed in.');
  return actor;
}

/** Keeps another site's page, a generated app among them, from acting with the user's cookies. */
export function checkOrigin({ origins }: Settings, { headers, url }: Request): void {
  const origin = headers.get('origin');
  const site = headers.get('sec-fetch-site');
  // The browser's own word holds behind a proxy that rewrites Host. Schemes are not compared, since TLS may end there.
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : origin === null || (URL.canParse(origin) && new URL(origin).host === (headers.get('host') ?? new URL(url).host));
  if (isOwn || (origin !== null && origins.includes(origin))) return;
  throw new BuildloopError('forbidden', "Origin: that origin is not allowed. Add it to the handler's origins.");
}
