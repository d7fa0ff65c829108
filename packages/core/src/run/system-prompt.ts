import type { ToolSpec } from '../ports/model.js';
import type { ProjectType } from '../stacks/define-project-type.js';

const TRY_THE_APP = `# Try your app
Before you finish a new app or a new feature, try its main flow once with use_app, as the user would: do the thing, reload, and see that it is still there. Put that call after your edits in the same reply, and fix what it shows. A change of wording or style needs no trial.`;

/** A type's prompt, what the model must know of the tools that only some hosts give it, and the host's own words. */
export function systemPrompt({ prompt }: ProjectType, tools: ToolSpec[], instructions?: string): string {
  const trial = tools.some(({ name }) => name === 'use_app') && TRY_THE_APP;
  const own =
    instructions?.trim() &&
    `# From the makers of this product\nWhere these differ from the above, follow these.\n\n${instructions.trim()}`;
  return [prompt, trial, own].filter(Boolean).join('\n\n');
}
