import { z } from 'zod';
import { type Command, checkpointId, command, projectId, seq } from './command.js';

/** Bytes come only from an HTTP body. */
type Content = string | { base64: string } | Uint8Array;

export const contentSchema: z.ZodType<Content> = z.union([z.string(), z.object({ base64: z.base64() })], {
  error: 'must be text, or { base64 }',
});

export function bytesOf(content: Content): string | Uint8Array {
  return typeof content === 'object' && 'base64' in content ? Buffer.from(content.base64, 'base64') : content;
}

const path = z.string().min(1).max(1_024);
const saved = { json: z.object({ checkpointId: z.string() }) };
const version = z.object({ hash: z.string(), size: z.int(), mode: z.int(), link: z.literal(true).optional() });
const texts = z.array(z.string());

const checkpointSchema = z.object({
  checkpointId: z.string(),
  seq,
  reason: z.enum(['created', 'step', 'edit', 'revert']),
  changes: z.array(z.object({ path: z.string(), file: version.nullable() })),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })).optional(),
  revertedTo: z.string().optional(),
  runId: z.string().optional(),
  verdict: z
    .object({
      status: z.enum(['working', 'broken', 'unverified']),
      reasons: texts,
      warnings: texts,
      checkpointId: z.string(),
      thumbnail: z.string().optional(),
    })
    .optional(),
});

const diffSchema = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  patch: z.string().optional(),
});

export const fileCommands: Command[] = [
  command('files.list', {
    route: 'GET /projects/:projectId/files',
    summary: 'Lists the files, by path',
    input: z.object({ projectId, checkpointId: checkpointId.optional() }),
    output: { json: z.object({ files: z.array(version.extend({ path: z.string() })) }) },
    run: async ({ projectId, ...at }, { builder }) => ({ files: await builder.files.list(projectId, at) }),
  }),
  command('files.read', {
    route: 'GET /projects/:projectId/file',
    summary: "Gives a file's bytes",
    input: z.object({ projectId, path, checkpointId: checkpointId.optional() }),
    // Never its own type: a generated page must not run on the host's origin.
    output: { bytes: 'application/octet-stream' },
    run: ({ projectId, path, ...at }, { builder }) => builder.files.read(projectId, path, at),
  }),
  command('files.write', {
    route: 'PUT /projects/:projectId/file',
    summary: "Saves a file as the user's own edit",
    input: z.object({ projectId, path, content: contentSchema }),
    upload: 'bytes',
    output: saved,
    run: ({ projectId, path, content }, { builder }) => builder.files.write(projectId, path, bytesOf(content)),
  }),
  command('files.delete', {
    route: 'DELETE /projects/:projectId/file',
    summary: "Deletes a file or a folder as the user's own edit",
    input: z.object({ projectId, path }),
    output: saved,
    run: ({ projectId, path }, { builder }) => builder.files.delete(projectId, path),
  }),
  command('checkpoints.list', {
    route: 'GET /projects/:projectId/checkpoints',
    summary: 'Lists the checkpoints, oldest first',
    input: z.object({ projectId }),
    output: { json: z.object({ checkpoints: z.array(checkpointSchema) }) },
    run: async ({ projectId }, { builder }) => ({ checkpoints: await builder.checkpoints.list(projectId) }),
  }),
  command('checkpoints.diff', {
    route: 'GET /projects/:projectId/diff',
    summary: 'Gives what changed from one checkpoint to another, by default the latest',
    input: z.object({ projectId, from: checkpointId, to: checkpointId.optional() }),
    output: { json: z.object({ files: z.array(diffSchema) }) },
    run: async ({ projectId, ...range }, { builder }) => ({ files: await builder.checkpoints.diff(projectId, range) }),
  }),
  command('checkpoints.revert', {
    route: 'POST /projects/:projectId/revert',
    summary: "Brings back a checkpoint's files as a new checkpoint",
    input: z.object({ projectId, checkpointId }),
    output: saved,
    run: ({ projectId, checkpointId }, { builder }) => builder.checkpoints.revert(projectId, checkpointId),
  }),
  command('checkpoints.revertToWorking', {
    route: 'POST /projects/:projectId/revert-to-working',
    summary: 'Reverts to the latest checkpoint whose verdict is working',
    input: z.object({ projectId }),
    output: saved,
    run: ({ projectId }, { builder }) => builder.checkpoints.revertToWorking(projectId),
  }),
];
