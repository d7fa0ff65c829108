import { BuildloopError, httpStatusOf, publicError } from '@buildloop/core';

/** Plain text, because `useChat` takes the body for its error's message. */
export function errorResponse(thrown: unknown, onError: (error: unknown) => void): Response {
  const known = thrown instanceof BuildloopError ? thrown : new BuildloopError('internal', '');
  const status = httpStatusOf(known);
  if (status >= 500 && known.code !== 'closed') onError(thrown);
  return new Response(publicError(known).message, {
    status,
    headers: {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      ...(known.retryAfterMs && { 'retry-after': `${Math.ceil(known.retryAfterMs / 1000)}` }),
    },
  });
}
