import { z } from 'zod';
import type { Access, ProjectToolContext } from '../define-tool.js';

export const filePath: z.ZodString = z
  .string()
  .min(1)
  // Both would be taken as part of a name, and make a file where the model does not expect it.
  .refine((path) => !path.includes('\\'), 'must have / between folders')
  .refine((path) => !/^~(\/|$)/.test(path), 'must be relative to the project root, not to ~')
  .describe('Relative to the project root, such as src/App.tsx');

export async function readsPath({ path }: { path?: string }, { workspace }: ProjectToolContext): Promise<Access> {
  return { reads: [await workspace.files.resolve(path ?? '.')] };
}

export async function writesPath({ path }: { path: string }, { workspace }: ProjectToolContext): Promise<Access> {
  return { writes: [await workspace.files.resolve(path)] };
}
