import { BuildloopError, type ErrorCode, publicError } from '@buildloop/core';

/** The caller's own faults, with their statuses. */
const REFUSALS: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unknown_model: 400,
  forbidden: 403,
  not_found: 404,
  busy: 409,
  question_closed: 409,
  approval_closed: 409,
  plan_closed: 409,
  too_large: 413,
};

/** Plain text, because `useChat` takes the body for its error's message. */
export function errorResponse(thrown: unknown, onError: (error: unknown) => void): Response {
  const known = thrown instanceof BuildloopError ? thrown : new BuildloopError('internal', '');
  const refusal = REFUSALS[known.code];
  if (!refusal && known.code !== 'closed') onError(thrown);
  const isPassing = known.retryable || known.code === 'closed' || known.code === 'store_unavailable';
  return new Response(publicError(known).message, {
    status: refusal ?? (isPassing ? 503 : 500),
    headers: {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    },
  });
}
