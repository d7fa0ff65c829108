import type { Workspace } from '../ports/workspace.js';
import { defineTool, type Tool, type ToolContext, type ToolDefinition } from './define-tool.js';

export interface ProjectToolContext extends ToolContext {
  workspace: Workspace;
}

/** `defineTool` for a tool that needs the project's `workspace`. In a loop that stands alone, each call of it fails. */
export function defineProjectTool<Input>(definition: ToolDefinition<Input, ProjectToolContext>): Tool {
  const { name, access, execute } = definition;
  const inProject = ({ workspace, ...context }: ToolContext): ProjectToolContext => {
    if (!workspace) throw new Error(`${name} needs a project, and this run has none. Run it through an Orchestrator.`);
    return { ...context, workspace };
  };
  return defineTool({
    ...definition,
    access: typeof access === 'function' ? (input, context) => access(input, inProject(context)) : access,
    execute:
      typeof execute === 'function' ? (input, context) => definition.execute(input, inProject(context)) : execute,
  });
}
