import { z } from 'zod';
import { defineTool, type Tool } from '../define-tool.js';

export const checkApp: Tool = defineTool({
  name: 'check_app',
  description:
    'Check the app: that its code loads and builds, that your changes added no type errors or placeholder text, and, ' +
    'where there is a browser, that its pages render, its controls respond and its saved flows pass. The same checks run ' +
    'when you finish, and send you back if they fail, so call this after your last edit in the same reply.',
  input: z.object({}),
  access: 'exclusive',
  repeatable: true,
  whilePlanning: true,
  async execute(_input, { app }) {
    if (!app) throw new Error('check_app needs a project, and this run has none. Run it through an Orchestrator.');
    const { isError, output } = await app.check();
    if (isError) throw new Error(output);
    return output;
  },
});
