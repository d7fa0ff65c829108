import { BuildloopError, type ErrorCode, type ErrorInfo, publicError } from '@buildloop/core';
import type { z } from 'zod';

/** The caller's own faults, with their statuses. */
const REFUSALS: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unknown_model: 400,
  outside_project: 400,
  forbidden: 403,
  not_found: 404,
  busy: 409,
  already_exists: 409,
  question_closed: 409,
  approval_closed: 409,
  plan_closed: 409,
  too_large: 413,
  preview_failed: 422,
  build_failed: 422,
};

/** Naming more fields than this helps nobody, and bad input could have thousands. */
const MAX_ISSUES = 10;

export interface Failure {
  status: number;
  error: ErrorInfo & { retryable: boolean };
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
