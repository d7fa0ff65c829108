import { expect, it } from 'vitest';
import { httpStatusOf, publicError } from '../index.js';

it.each([
  [{ code: 'outside_project' }, 400],
  [{ code: 'busy', retryable: true }, 409],
  [{ code: 'build_failed' }, 422],
  [{ code: 'closed' }, 503],
  [{ code: 'sandbox_unavailable', retryable: true }, 503],
  [{ code: 'sandbox_unavailable' }, 500],
])("%o has the status %i, and keeps its words only if it is the caller's fault", (error, status) => {
  expect(httpStatusOf(error)).toBe(status);
  expect(publicError({ ...error, message: 'Details' }).message === 'Details').toBe(status < 500);
});
