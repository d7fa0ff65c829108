// Generated code runs as the guest's user and could speak in its place, so every reply is checked.
import type { FileInfo, FileRead } from '@buildloop/core';
import { z } from 'zod';
import type { Ending, Notice } from '../guest/protocol.js';

export type Reply = { id: number } & (Notice | { error: { code: string; message: string } } | { result: unknown });

const id = z.int();
const size = z.int().min(0);
const isInside = (path: string): boolean => !/(?:^|\/)\.{0,2}(?:\/|$)|\0/.test(path);
const path = z.string().refine(isInside);

export const replySchema: z.ZodType<Reply> = z.union([
  z.object({ id, output: z.string() }),
  z.object({ id, started: z.object({ marker: z.string().min(1), leader: z.int().positive() }) }),
  z.object({ id, error: z.object({ code: z.string(), message: z.string() }) }),
  z.object({ id, result: z.unknown() }),
]);

export const pathsSchema: z.ZodType<string[]> = z.array(path.or(z.literal('.')));

export const readsSchema: z.ZodType<FileRead[]> = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('file'), bytes: z.string().transform((text) => Buffer.from(text, 'base64')) }),
    z.object({ kind: z.literal('too_large'), size }),
    z.object({ kind: z.enum(['missing', 'directory', 'special']) }),
  ]),
);

export const infosSchema: z.ZodType<FileInfo[]> = z.array(
  z.object({
    path,
    kind: z.enum(['file', 'symlink']),
    size,
    mode: z.int().min(0).max(0o777),
    target: z.string().optional(),
    version: z.string(),
  }),
);

export const endingSchema: z.ZodType<Ending> = z.union([
  z.object({ code: z.int(), outOfMemory: z.boolean() }),
  z.object({ takenOver: z.literal(true) }),
]);
