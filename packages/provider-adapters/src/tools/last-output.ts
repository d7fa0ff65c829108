import { inspect } from 'node:util';
import type { ToolContext } from '@buildloop/core';

/** What `execute` comes to. If it streams, each value is shown as progress, and the last is the result. */
export async function lastOutput(returned: unknown, { progress, signal }: ToolContext): Promise<unknown> {
  const result = await returned;
  if (!(Symbol.asyncIterator in Object(result))) return result;

  let last: unknown;
  let shown = '';
  for await (last of result as AsyncIterable<unknown>) {
    // Leaving the loop ends a generator that does not watch the signal.
    signal.throwIfAborted();
    const text = asText(last);
    // Many tools yield all their text so far, of which only the new end is news.
    progress(text.startsWith(shown) ? text.slice(shown.length) : `\n${text}`);
    shown = text;
  }
  return last;
}

function asText(value: unknown): string {
  try {
    return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  } catch {
    return inspect(value);
  }
}
