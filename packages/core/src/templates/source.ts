import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import { addressSchema, refSchema } from '../git/remote.js';

/** A template in a git repository. */
export interface GitSource {
  /** The repository's address: an https, http, ssh, git or file URL, `user@host:path`, or a local path. */
  git: string;
  /**
   * The branch, tag or full commit hash to use.
   *
   * @defaultValue The repository's default branch
   */
  ref?: string;
  /**
   * How long fetching the repository may take, in milliseconds.
   *
   * @defaultValue `120_000` (2 minutes)
   */
  timeoutMs?: number;
}

/** Where a new project's files come from: a folder on the host, or a branch, tag or commit of a git repository. */
export type TemplateSource = (
  | {
      /** The folder that holds the template, as a path or a `file:` URL. */
      folder: string | URL;
    }
  | GitSource
) & {
  /**
   * The command that installs the template's dependencies. The command runs once for the template, not once for each
   * project.
   *
   * @defaultValue The project type's `installCommand`
   */
  installCommand?: string;
};

export const nonBlank: z.ZodString = z
  .string()
  .regex(/^\s*[^\s\0][^\0]*$/, 'must not be blank or contain a NUL character');

const installCommand = nonBlank.optional();

const folderSource = z.strictObject({
  folder: z
    .union([nonBlank, z.instanceof(URL)])
    .refine((folder) => typeof folder === 'string' || folder.protocol === 'file:', 'must be a path or a file: URL'),
  installCommand,
});

const gitSource = z.strictObject({
  git: addressSchema,
  ref: refSchema.optional(),
  timeoutMs: z.number().positive().max(MAX_TIMER_MS).optional(),
  installCommand,
});

/** The kind is picked first, since a union would not name the field that is wrong. */
export const sourceSchema: z.ZodType = z.unknown().superRefine((source, context) => {
  const schema = 'git' in Object(source) ? gitSource : 'folder' in Object(source) ? folderSource : undefined;
  if (!schema) context.addIssue({ code: 'custom', message: 'must be { git, ref? } or { folder }' });
  for (const { path, message } of schema?.safeParse(source).error?.issues ?? [])
    context.addIssue({ code: 'custom', path, message });
});
