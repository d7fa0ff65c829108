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
  [/^database_/, "The app's database is not available just now. That is no fault of the app's. Try again."],
  [/^closed$|_unavailable$/, 'The service is not available just now. Try again.'],
];

/** An error as your users may see it, with no word of your machines or providers. It keeps its code. */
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

/** The HTTP status for an error: 4xx for the caller's own fault, 503 if another try or another node may do, or else 500. */
export function httpStatusOf({ code, retryable }: { code: ErrorCode; retryable?: boolean }): number {
  return REFUSALS[code] ?? (retryable || code === 'closed' || code === 'store_unavailable' ? 503 : 500);
}
