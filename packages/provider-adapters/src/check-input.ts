import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';

/** Naming more fields than this helps nobody, and a request's body could have thousands. */
const MAX_ISSUES = 10;

/** A timer that is set for longer fires at once. */
export const durationSchema: z.ZodType<number> = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export function functionSchema(problem = 'must be a function'): z.ZodType {
  return z.custom((value) => typeof value === 'function', problem);
}

export function invalidInput(what: string, problem: string, cause?: unknown): BuildloopError {
  return new BuildloopError('invalid_input', `Invalid input to ${what}. ${problem}`, cause ? { cause } : {});
}

/** Checks what a caller passed to `what`, and throws `invalid_input` with the names of the fields. */
export function checkInput<Checked>(what: string, schema: z.ZodType<Checked>, value: unknown): Checked {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const lines = error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw invalidInput(what, lines.join('\n'));
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
