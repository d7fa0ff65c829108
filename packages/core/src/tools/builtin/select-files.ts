import { z } from 'zod';
import type { FileInfo } from '../../ports/sandbox.js';
import type { WorkspaceFiles } from '../../ports/workspace.js';
import { isCheapPattern, pathRules } from '../../text/path-rules.js';

export const folderPath: z.ZodOptional<z.ZodString> = z
  .string()
  .optional()
  .describe('Where to look, relative to the project root. Default: the whole project');

export const glob: z.ZodOptional<z.ZodString> = z
  .string()
  .max(200)
  .refine(isCheapPattern, 'has too many **')
  .refine((pattern) => pattern.split('{').length <= 3, 'has too many {} groups')
  .optional()
  .describe('Only files that match, such as *.tsx or src/**/*.{ts,css}');

/** The files under `path` that match `glob`, which may be written from the project's root or from `path`. */
export async function selectFiles(files: WorkspaceFiles, input: { path?: string; glob?: string }): Promise<FileInfo[]> {
  const under = await files.resolve(input.path ?? '.');
  const found = await files.list(under);
  if (!input.glob) return found;

  const excluding = input.glob.startsWith('!');
  const rules = pathRules(expandBraces(input.glob.replace(/^!?(\.\/)?/, '')));
  const spellings = (path: string): string[] => (under === '.' ? [path] : [path, path.slice(under.length + 1)]);
  return found.filter(({ path }) => excluding !== spellings(path).some((name) => name && rules.ignores(name)));
}

function expandBraces(pattern: string): string[] {
  const [, before, options, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  return options === undefined
    ? [pattern]
    : options.split(',').flatMap((one) => expandBraces(`${before}${one}${after}`));
}
