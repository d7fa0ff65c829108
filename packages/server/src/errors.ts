import { BuildloopError, type ErrorCode, type ErrorInfo } from '@buildloop/core';
import type { z } from 'zod';

/** The caller's own faults, with their statuses. Their messages speak only of what the caller sent or owns. */
const REFUSALS: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unknown_model: 400,
  outside_project: 400,
  forbidden: 403,
  not_found: 404,
  busy: 409,
  already_exists: 409,
  question_closed: 409,
  too_large: 413,
  preview_failed: 422,
  build_failed: 422,
};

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
  [/^(model|stream)_|^(rate_limited|context_overflow|invalid_history)$/, 'The model could not answer. Try again.'],
  [/^(sandbox|template|install)_/, "The project's sandbox could not be prepared. Its files are safe. Try again."],
  [/^closed$|_unavailable$/, 'The service is not available just now. Try again.'],
];

/** Naming more fields than this helps nobody, and bad input could have thousands. */
const MAX_ISSUES = 10;

export interface Failure {
  status: number;
  error: ErrorInfo & { retryable: boolean };
}

/** An error as a client may see it. It keeps its code. */
export function publicError({ code, message }: ErrorInfo): ErrorInfo {
  if (REFUSALS[code] || ENDINGS.includes(code)) return { code, message };
  return {
    code,
    message: PLAIN_WORDS.find(([codes]) => codes.test(code))?.[1] ?? 'Something went wrong on the server.',
  };
}

/** What to tell a client of a thrown error. `onError` hears those that are not the client's fault. */
export function failureOf(thrown: unknown, onError: (error: unknown) => void): Failure {
  const known = thrown instanceof BuildloopError ? thrown : new BuildloopError('internal', '');
  const refusal = REFUSALS[known.code];
  if (!refusal && known.code !== 'closed') onError(thrown);
  // Another node may well be able to do it.
  const retryable = known.retryable || known.code === 'closed' || known.code === 'store_unavailable';
  return { status: refusal ?? (retryable ? 503 : 500), error: { ...publicError(known), retryable } };
}

/** Throws `invalid_input` with the names of the fields. */
export function parse<Parsed>(schema: z.ZodType<Parsed>, value: unknown, what = 'input'): Parsed {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const issues = error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new BuildloopError('invalid_input', `Invalid ${what}. ${issues.join('\n')}`);
}
