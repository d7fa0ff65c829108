import { detailsOf, type ErrorCode, type ErrorInfo } from './errors.js';
import { describeFailure } from './model-failures.js';

/** The caller's own faults, with their HTTP statuses. Their messages speak only of what the caller sent or owns. */
const REFUSALS: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unknown_model: 400,
  outside_project: 400,
  unauthorized: 401,
  no_credit: 402,
  over_budget: 402,
  forbidden: 403,
  blocked: 403,
  not_entitled: 403,
  not_found: 404,
  busy: 409,
  already_exists: 409,
  question_closed: 409,
  approval_closed: 409,
  plan_closed: 409,
  conflict: 409,
  data_loss: 409,
  too_large: 413,
  not_editable: 422,
  preview_failed: 422,
  build_failed: 422,
  publish_failed: 422,
  unsupported_project: 422,
  git_failed: 422,
  query_failed: 422,
  too_many_requests: 429,
};

/** Endings of a run that the engine has worded for the user. */
const ENDINGS: ErrorCode[] = ['retry_limit', 'request_too_large', 'empty_response', 'queue_timeout', 'worker_crashed'];

/** In place of messages that may name the host's machines, paths and accounts, or quote a provider. */
const PLAIN_WORDS: [RegExp, string][] = [
  [/^(sandbox|template|install)_/, "The project's sandbox could not be prepared. Its files are safe. Try again."],
  [/^database_/, "The app's database is temporarily unavailable. This is not a problem with the app. Try again."],
  [/^closed$|_unavailable$/, 'The service is temporarily unavailable. Try again.'],
];

/**
 * Returns a version of an error that is safe to show to your users. The code stays the same. A message that could
 * reveal details of your servers or providers is replaced with a general message.
 *
 * @example
 * ```ts
 * import { publicError } from '@buildloop/core';
 *
 * const run = await builder.send({ projectId, prompt: 'Add a dark mode' });
 * const { error } = await run.result;
 * if (error) console.log(publicError(error).message);
 * ```
 */
export function publicError(error: ErrorInfo): ErrorInfo {
  const { code, message, paths } = error;
  // The rest is git's own log, which names the address that the host put in place of the client's.
  if (code === 'git_failed') return { code, message: message.split('\n')[0] ?? '' };
  if (Object.hasOwn(REFUSALS, code) || ENDINGS.includes(code)) return { code, message, ...(paths && { paths }) };
  const failure = describeFailure(error);
  if (failure) return { code, message: `The model ${failure.what}. ${failure.advice}`, ...detailsOf(error) };
  return {
    code,
    message: PLAIN_WORDS.find(([codes]) => codes.test(code))?.[1] ?? 'Something went wrong on the server.',
  };
}

/**
 * Returns the HTTP status for an error: a 4xx status if the request was at fault, 503 if a retry or another node may
 * succeed, and 500 otherwise.
 *
 * @example
 * ```ts
 * import { type BuildloopError, httpStatusOf, publicError } from '@buildloop/core';
 *
 * function toResponse(error: BuildloopError) {
 *   return Response.json({ error: publicError(error) }, { status: httpStatusOf(error) });
 * }
 * ```
 */
export function httpStatusOf({ code, retryable }: { code: ErrorCode; retryable?: boolean }): number {
  return REFUSALS[code] ?? (retryable || code === 'closed' || code === 'store_unavailable' ? 503 : 500);
}
