import type { ToolSpec } from '../ports/model.js';
import type { ProjectType } from './define-project-type.js';

const TRY_THE_APP = `# Try your app
Before you finish a new app or a new feature, try its main flow once with use_app, as the user would: do the thing, reload, and see that it is still there. Put that call after your edits in the same reply, and fix what it shows. A change of wording or style needs no trial.`;

/** A type's prompt, and what the model must know of the tools that only some hosts give it. */
export function systemPrompt({ prompt }: ProjectType, tools: ToolSpec[]): string {
  return tools.some(({ name }) => name === 'use_app') ? `${prompt}\n\n${TRY_THE_APP}` : prompt;
}
