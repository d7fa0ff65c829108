import { BuildloopError, type ErrorInfo, httpStatusOf, publicError } from '@buildloop/core';
import type { z } from 'zod';

/** Naming more fields than this helps nobody, and bad input could have thousands. */
const MAX_ISSUES = 10;

interface Failure {
  status: number;
  retryAfterMs?: number;
  error: ErrorInfo & { retryable: boolean };
}

/** What to tell a client of a thrown error. `onError` gets those that are not the client's fault. */
export function failureOf(thrown: unknown, onError: (error: unknown) => void): Failure {
  const known = thrown instanceof BuildloopError ? thrown : new BuildloopError('internal', '');
  const status = httpStatusOf(known);
  if (status >= 500 && known.code !== 'closed') onError(thrown);
  return {
    status,
    retryAfterMs: known.retryAfterMs,
    error: { ...publicError(known), retryable: known.retryable || status === 503 },
  };
}

/** One issue can name every field of a large body. */
const MAX_ISSUE_CHARS = 500;

/** Throws `invalid_input` with the names of the fields. */
export function parse<Parsed>(schema: z.ZodType<Parsed>, value: unknown, what = 'input'): Parsed {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const issues = error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ').slice(0, MAX_ISSUE_CHARS));
  throw new BuildloopError('invalid_input', `Invalid ${what}. ${issues.join('\n')}`);
}
