import { z } from 'zod';
import type { Workspace } from '../../ports/workspace.js';
import { type Access, defineTool, type Tool, type ToolContext, type ToolDefinition } from '../define-tool.js';

type ProjectContext = ToolContext & { workspace: Workspace };

/** `defineTool` for a tool that cannot work without a project. */
export function defineProjectTool<Input>(definition: ToolDefinition<Input, ProjectContext>): Tool {
  const { name, access } = definition;
  const inProject = ({ workspace, ...context }: ToolContext): ProjectContext => {
    if (!workspace) throw new Error(`${name} needs a project, and this run has none. Run it through an Orchestrator.`);
    return { ...context, workspace };
  };
  return defineTool({
    ...definition,
    access: typeof access === 'function' ? (input, context) => access(input, inProject(context)) : access,
    execute: (input, context) => definition.execute(input, inProject(context)),
  });
}

export const filePath: z.ZodString = z
  .string()
  .min(1)
  // Both would be taken as part of a name, and make a file where the model does not expect it.
  .refine((path) => !path.includes('\\'), 'must have / between folders')
  .refine((path) => !/^~(\/|$)/.test(path), 'must be relative to the project root, not to ~')
  .describe('Relative to the project root, such as src/App.tsx');

export async function readsPath({ path }: { path?: string }, { workspace }: ProjectContext): Promise<Access> {
  return { reads: [await workspace.files.resolve(path ?? '.')] };
}

export async function writesPath({ path }: { path: string }, { workspace }: ProjectContext): Promise<Access> {
  return { writes: [await workspace.files.resolve(path)] };
}
