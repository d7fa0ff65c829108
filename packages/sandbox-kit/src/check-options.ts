import { BuildloopError } from '@buildloop/core';
import type { z } from 'zod';

/** Throws `invalid_input` with the name of each option that is wrong. */
export function checkOptions(factory: string, schema: z.ZodType, options: unknown): void {
  const issues = schema.safeParse(options).error?.issues ?? [];
  const lines = issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  if (lines.length > 0) throw new BuildloopError('invalid_input', `Invalid input to ${factory}. ${lines.join('\n')}`);
}
