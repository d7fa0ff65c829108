import { inspect } from 'node:util';

/** A string as it is, and any other value as JSON. */
export function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  try {
    return JSON.stringify(value) ?? '';
  } catch {
    // It holds a bigint or a cycle. The call that gave it took effect, so that must not become a failure.
    return inspect(value, { depth: 6 });
  }
}
