import { z } from 'zod';

/** Checks a port or a stand-in by one of its methods. */
export function hasMethod<T>(method: string, expected: string): z.ZodType<T> {
  return z.custom<T>(
    (value) => typeof (value as Record<string, unknown> | null)?.[method] === 'function',
    `must be ${expected}`,
  );
}
