import { verdictSchema } from '@buildloop/core';
import { z } from 'zod';
import { type Command, serve } from './command.js';
import { bytesOf, FIELDS, fileOf } from './fields.js';

const saved = z.object({ checkpointId: z.string() });
const version = z.object({ hash: z.string(), size: z.int(), mode: z.int(), link: z.literal(true).optional() });
const texts = z.array(z.string());

const reverted = saved.extend({
  discarded: texts,
  kept: texts,
  data: z.enum(['kept', 'restored']).optional(),
  schemaAhead: texts.optional(),
});

const checkpointSchema = z.object({
  checkpointId: z.string(),
  seq: FIELDS.after,
  at: z.number().optional(),
  reason: z.enum(['created', 'step', 'edit', 'revert', 'install']),
  changes: z.array(z.object({ path: z.string(), file: version.nullable(), byApp: z.literal(true).optional() })),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })).optional(),
  revertedTo: z.string().optional(),
  pulled: z.literal(true).optional(),
  runId: z.string().optional(),
  prompt: z.string().optional(),
  verdict: verdictSchema.optional(),
});

const diffSchema = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  patch: z.string().optional(),
});

export const fileCommands: Command[] = [
  serve('files.list', {
    summary: "Lists the project's files, sorted by path",
    gives: z.array(version.extend({ path: z.string() })),
    run: ({ projectId, ...at }, { builder }) => builder.files.list(projectId, at),
  }),
  serve('files.read', {
    summary: 'Returns the content of a file',
    run: ({ projectId, path, ...at }, { builder }) => builder.files.read(projectId, path, at),
  }),
  serve('files.apply', {
    summary:
      'Writes and deletes several files as one checkpoint. Fails with `conflict` if any of the files has changed since `base`',
    gives: saved,
    run({ projectId, changes, base }, { builder }) {
      const decoded = Object.entries(changes).map(([path, file]) => [path, file === null ? null : fileOf(file)]);
      return builder.files.apply(projectId, Object.fromEntries(decoded), { base });
    },
  }),
  serve('files.restore', {
    summary: 'Restores the listed files to their content at a checkpoint',
    gives: saved,
    run: ({ projectId, paths, checkpointId }, { builder }) => builder.files.restore(projectId, paths, { checkpointId }),
  }),
  serve('files.editText', {
    summary: 'Changes the text of an element picked in the preview, without calling a model',
    fields: { from: z.string(), to: z.string() },
    gives: saved.extend({ path: z.string() }),
    run: ({ projectId, ...edit }, { builder }) => builder.files.editText(projectId, edit),
  }),
  serve('files.write', {
    summary: "Saves the request body as a file, and records the change as the user's edit",
    gives: saved,
    run: ({ projectId, path, content }, { builder }) => builder.files.write(projectId, path, bytesOf(content)),
  }),
  serve('files.delete', {
    summary: "Deletes a file or a folder, and records the change as the user's edit",
    gives: saved,
    run: ({ projectId, path }, { builder }) => builder.files.delete(projectId, path),
  }),
  serve('checkpoints.list', {
    summary: "Lists the project's checkpoints, oldest first",
    gives: z.array(checkpointSchema),
    run: ({ projectId }, { builder }) => builder.checkpoints.list(projectId),
  }),
  serve('checkpoints.diff', {
    summary: 'Returns the changes between two checkpoints. `to` defaults to the latest checkpoint',
    gives: z.array(diffSchema),
    run: ({ projectId, ...range }, { builder }) => builder.checkpoints.diff(projectId, range),
  }),
  serve('checkpoints.revert', {
    summary: "Restores a checkpoint's files, and records the result as a new checkpoint",
    gives: reverted,
    run: ({ projectId, checkpointId, data }, { builder }) =>
      builder.checkpoints.revert(projectId, checkpointId, { data }),
  }),
  serve('checkpoints.previewRevert', {
    summary: 'Returns the changes that a revert would make, without making them',
    gives: z.object({ changes: z.array(diffSchema), discarded: texts, kept: texts, schemaAhead: texts }),
    run: ({ projectId, checkpointId }, { builder }) => builder.checkpoints.previewRevert(projectId, checkpointId),
  }),
  serve('checkpoints.revertToWorking', {
    summary: 'Reverts to the latest checkpoint whose verdict is `working`',
    gives: reverted,
    run: ({ projectId }, { builder }) => builder.checkpoints.revertToWorking(projectId),
  }),
];
