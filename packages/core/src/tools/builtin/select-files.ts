import { z } from 'zod';
import type { FileInfo } from '../../ports/sandbox.js';
import type { WorkspaceFiles } from '../../ports/workspace.js';
import { isCheapPattern, MAX_GLOBSTARS, pathRules } from '../../text/path-rules.js';

/** Each is tried on every file. */
const MAX_ALTERNATIVES = 32;
const MAX_GROUPS = 2;

export const folderPath: z.ZodOptional<z.ZodString> = z
  .string()
  .optional()
  .describe('A folder or a file, relative to the project root. Default: the whole project');

export const glob: z.ZodOptional<z.ZodString> = z
  .string()
  .max(200, { abort: true })
  .refine(isCheapPattern, `has too many **: the limit is ${MAX_GLOBSTARS}`)
  .refine((pattern) => pattern.split('{').length - 1 <= MAX_GROUPS, {
    error: `has too many {} groups: the limit is ${MAX_GROUPS}`,
    abort: true,
  })
  .refine(
    (pattern) => expandBraces(pattern).length <= MAX_ALTERNATIVES,
    `has too many alternatives: the limit is ${MAX_ALTERNATIVES}`,
  )
  .optional()
  .describe('Only files that match, such as *.tsx or src/**/*.{ts,css}');

/** The files under `path` that match `glob`, which may be written from the project's root or from `path`. */
export async function selectFiles(files: WorkspaceFiles, input: { path?: string; glob?: string }): Promise<FileInfo[]> {
  const under = await files.resolve(input.path ?? '.');
  const found = await files.list(under);
  if (found.length === 0 && under !== '.') await refuseMissing(files, input.path ?? under);
  if (!input.glob) return found;

  const excluding = input.glob.startsWith('!');
  const patterns = expandBraces(input.glob.replace(/^!?(\.\/)?/, ''));
  // Routers name files `[id].tsx`, so brackets match themselves too. A leading # would make a comment.
  const rules = pathRules(
    patterns.flatMap((one) => [...new Set([one, one.replaceAll('[', '\\[')])]).map((one) => one.replace(/^#/, '\\#')),
  );
  const spellings = (path: string): string[] => (under === '.' ? [path] : [path, path.slice(under.length + 1)]);
  return found.filter(({ path }) => excluding !== spellings(path).some((name) => name && rules(name)));
}

/** "No matches" in a folder that is not there would read as proof that there are none. */
async function refuseMissing(files: WorkspaceFiles, path: string): Promise<void> {
  const [read] = await files.readMany([path], { maxBytes: 0 });
  if (read?.kind !== 'missing') return;
  const advice = /[*?{]/.test(path) ? 'Give a pattern as glob, not as path.' : 'Leave path out to look everywhere.';
  throw new Error(`${path} does not exist. ${advice}`);
}

function expandBraces(pattern: string): string[] {
  const [, before, options, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  return options === undefined
    ? [pattern]
    : options.split(',').flatMap((one) => expandBraces(`${before}${one.trim()}${after}`));
}
