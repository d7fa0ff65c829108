import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { Reply } from '../../../checks/fetch-text.js';
import { unresolved } from '../../../checks/unresolved.js';
import type { AppProblem } from '../../../ports/app-check.js';

const errorSchema = z.object({ message: z.string(), loc: z.object({ line: z.int() }).partial().optional() });

/** Reads the page that Vite sends in place of a file that it cannot compile. */
export function viteProblems({ status, text }: Reply, path: string): (AppProblem & { isUnwritten?: boolean })[] {
  const error = errorIn(text);
  if (!error) return [{ path, message: `The dev server answers ${status} for it.` }];
  const message = stripVTControlCharacters(error.message);
  const line = error.loc?.line;

  const specifier = /^Failed to resolve import\s"([^"]+)"/.exec(message)?.[1];
  if (specifier) return [{ path, line, ...unresolved(specifier) }];
  // The parser draws each error as a title, and then a box that starts with the place.
  const drawn = [...message.matchAll(/^\[[A-Z_]+\] (.+)\n\s*╭─\[.*:(\d+):\d+ \]/gm)];
  if (drawn.length > 0) return drawn.map(([, title = '', at]) => ({ path, line: Number(at), message: title }));
  return [{ path, line, message: message.split('\n', 3).join('\n').trim() }];
}

function errorIn(page: string): z.infer<typeof errorSchema> | undefined {
  try {
    return errorSchema.parse(JSON.parse(/const error = (.*)/.exec(page)?.[1] ?? ''));
  } catch {
    return undefined;
  }
}
