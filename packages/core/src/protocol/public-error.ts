import type { ErrorCode, ErrorInfo } from './errors.js';

/** The caller's own faults. Their messages speak only of what the caller sent or owns. */
const REFUSALS: ErrorCode[] = [
  'invalid_input',
  'unknown_model',
  'outside_project',
  'forbidden',
  'not_found',
  'busy',
  'already_exists',
  'question_closed',
  'approval_closed',
  'plan_closed',
  'too_large',
  'preview_failed',
  'build_failed',
];

/** Endings of a run that the engine or a gate has worded for the user. */
const ENDINGS: ErrorCode[] = [
  'blocked',
  'no_credit',
  'over_budget',
  'not_entitled',
  'retry_limit',
  'request_too_large',
  'empty_response',
  'queue_timeout',
  'worker_crashed',
];

/** In place of messages that may name the host's machines, paths and accounts, or quote a provider. */
const PLAIN_WORDS: [RegExp, string][] = [
  [/^content_filtered$/, 'The model declined to answer. Try other words.'],
  [/^image_rejected$/, 'The model could not take an image.'],
  [/^(model|stream)_|^(rate_limited|context_overflow|invalid_history)$/, 'The model could not answer. Try again.'],
  [/^(sandbox|template|install)_/, "The project's sandbox could not be prepared. Its files are safe. Try again."],
  [/^closed$|_unavailable$/, 'The service is not available just now. Try again.'],
];

/** An error as your users may see it, with no word of your machines or providers. It keeps its code. */
export function publicError({ code, message }: ErrorInfo): ErrorInfo {
  if (REFUSALS.includes(code) || ENDINGS.includes(code)) return { code, message };
  return {
    code,
    message: PLAIN_WORDS.find(([codes]) => codes.test(code))?.[1] ?? 'Something went wrong on the server.',
  };
}
