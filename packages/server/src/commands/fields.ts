import { type GivenFile, type Selection, selectionSchema } from '@buildloop/core';
import { z } from 'zod';

const MAX_IMAGES = 8;

/** Bytes come only from an HTTP body. */
type Content = string | { base64: string } | Uint8Array;

type File = Content | { content: Content; mode: number } | { link: string };

type Id = `${'project' | 'checkpoint' | 'message' | 'plan' | 'approval' | 'question' | 'release'}Id`;
type Text =
  | 'prompt'
  | 'answer'
  | 'reason'
  | 'idempotencyKey'
  | 'type'
  | 'model'
  | 'path'
  | 'prefix'
  | 'from'
  | 'to'
  | 'app'
  | 'base'
  | 'url'
  | 'branch'
  | 'title'
  | 'search';

/** What each field of a command is, by its name. */
export interface Fields extends Record<Id | Text, string> {
  images: string[];
  selection: Selection;
  metadata: Record<string, unknown>;
  order: 'id' | 'recent';
  paths: string[];
  mode: 'build' | 'plan' | 'auto';
  queue: boolean;
  includeEnv: boolean;
  data: boolean;
  slug: string;
  allowDataLoss: boolean;
  sql: string;
  env: 'preview' | 'live';
  decision: 'allow' | 'deny';
  content: Content;
  files: Record<string, File>;
  changes: Record<string, File | null>;
  zip: { base64: string };
  git: { url: string; ref?: string };
  author: { name: string; email: string };
  resolve: boolean;
  after: number;
  lastRun: string;
  limit: number;
  types: string[];
}

const id = z.string().max(200);
const content = z.union([z.string(), z.object({ base64: z.base64() })], { error: 'must be text, or { base64 }' });

const file = z.union([content, z.strictObject({ content, mode: z.int() }), z.strictObject({ link: z.string() })], {
  error: 'must be text, { base64 }, { content, mode } or { link }',
});
const url = z
  .string()
  .max(2_000)
  .describe("The HTTPS or SSH URL of the repository. The server's allowGit option must allow it");

export const FIELDS: { [Field in keyof Fields]: z.ZodType<Fields[Field]> } = {
  projectId: id
    .min(1)
    .refine((given) => !/[\p{Cc}\p{Cs}]/u.test(given), 'must not hold control characters')
    // No URL can name them.
    .refine((given) => given !== '.' && given !== '..', 'must not be "." or ".."'),
  ...{ checkpointId: id, messageId: id, planId: id, approvalId: id, questionId: id, releaseId: id },
  ...{ type: id, model: id, prefix: id, from: id, to: id },
  prompt: z.string().min(1),
  answer: z.string().min(1),
  reason: z.string(),
  idempotencyKey: id.min(1),
  path: z.string().min(1).max(1_024),
  images: z.array(z.string()).max(MAX_IMAGES).describe('PNG, JPEG, GIF or WebP, as base64 or data: URLs'),
  selection: selectionSchema.describe('The element of the preview that the user picked'),
  title: id,
  metadata: z
    .record(z.string(), z.unknown())
    .describe('Keys to merge into the metadata. The caller also needs the projects.setMetadata action'),
  order: z.enum(['id', 'recent']),
  search: id.describe('Words to search for in project titles'),
  paths: z.array(z.string().min(1).max(1_024)),
  mode: z.enum(['build', 'plan', 'auto']),
  queue: z.boolean(),
  includeEnv: z
    .boolean()
    .describe('Whether to include secrets and ignored app data. The caller also needs the files.read action'),
  data: z.boolean().describe("Whether to revert the backend's data too"),
  slug: id.describe("The first label of the site's host name"),
  allowDataLoss: z.boolean().describe('Whether to publish even if a migration drops live data'),
  sql: z.string().min(1).max(100_000),
  env: z.enum(['preview', 'live']),
  decision: z.enum(['allow', 'deny']),
  content,
  files: z.record(z.string(), file),
  changes: z
    .record(z.string(), file.nullable())
    .describe('The new content of each file, keyed by path. A null value deletes the file'),
  base: id.describe('The checkpoint that the changes were made to'),
  zip: z.object({ base64: z.base64() }),
  git: z.strictObject({ url, ref: id.optional() }),
  app: z.string().max(1_024).describe('The folder of the app to run, if there are several'),
  url,
  branch: id,
  author: z.strictObject({ name: id, email: id }),
  resolve: z
    .boolean()
    .describe('Whether to start a run that resolves any conflicts. The caller also needs the send action'),
  after: z.int().min(0),
  lastRun: id.regex(/^[1-9]\d{0,14}:./, 'must be <seq>:<runId> of a run_started event'),
  limit: z.int().min(1).max(1_000),
  types: z.array(id).max(100),
};

export function bytesOf(given: Content): string | Uint8Array {
  return typeof given === 'object' && 'base64' in given ? Buffer.from(given.base64, 'base64') : given;
}

export function fileOf(given: File): GivenFile {
  if (typeof given === 'object' && 'link' in given) return given;
  return typeof given === 'object' && 'mode' in given
    ? { content: bytesOf(given.content), mode: given.mode }
    : bytesOf(given);
}
