import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import { addressSchema, refSchema } from '../git/remote.js';

export interface GitSource {
  /** An https, http, ssh, git or file URL, `user@host:path`, or a local path. */
  git: string;
  /** A branch, a tag or a full commit hash. Default: the repository's default branch. */
  ref?: string;
  /** How long a fetch may take. Default 2 minutes. */
  timeoutMs?: number;
}

/** Where a new project's files come from: a folder on this machine, or a branch, tag or commit of a git repository. */
export type TemplateSource = ({ folder: string | URL } | GitSource) & {
  /** Installs this template's dependencies, once for all projects. Default: the type's `installCommand`. */
  installCommand?: string;
};

export const nonBlank: z.ZodString = z.string().regex(/^\s*[^\s\0][^\0]*$/, 'must not be blank or hold a NUL');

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
