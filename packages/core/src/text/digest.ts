import { createHash } from 'node:crypto';

/** A short, stable name for a text. It tells texts apart, and is no defence against forgery. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
