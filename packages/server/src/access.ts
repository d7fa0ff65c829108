import { type Actor, authorizedActor, BuildloopError } from '@buildloop/core';
import type { Action, Settings } from './options.js';

/** Who `authorize` says is asking. Its refusal is thrown, and is the same whether or not the project exists. */
export function requireActor(
  { authorize }: Settings,
  request: Request,
  action: Action,
  projectId?: string,
): Promise<Actor> {
  return authorizedActor(() => authorize(request, { projectId, action }));
}

/** A 401 or a 429 says nothing of what this user may do, so it is thrown. */
export function isAllowed(...asked: Parameters<typeof requireActor>): Promise<boolean> {
  return requireActor(...asked).then(
    () => true,
    (error: BuildloopError) => error.code !== 'forbidden' && Promise.reject(error),
  );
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
