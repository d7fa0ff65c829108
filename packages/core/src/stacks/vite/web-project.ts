import { builtInChecks } from '../../checks/built-in.js';
import { TEMPLATE_FOLDER } from '../../template-folder.js';
import { defineProjectType } from '../define-project-type.js';
import { NPM_FLAGS } from '../npm-commands.js';
import type { ProjectType } from '../project-type.js';
import { loadModules } from './check/load-modules.js';
import { VITE_COMMAND } from './commands.js';
import { WEB_PROMPT } from './prompt.js';

/** The type `web`: a single-page app on Vite, React, TypeScript and Tailwind. */
export const webProject: ProjectType = defineProjectType({
  name: 'web',
  template: {
    folder: new URL('web', TEMPLATE_FOLDER),
    // The icons' source maps are over a third of the files that each new project would have to copy.
    installCommand: `npm ci ${NPM_FLAGS} && find node_modules/lucide-react -name '*.map' -delete`,
  },
  prompt: WEB_PROMPT,
  keyFiles: ['index.html', 'src/main.tsx', 'src/App.tsx', 'src/theme.css'],
  checks: builtInChecks(loadModules, { starter: { 'src/App.tsx': 'Your app will appear here' }, buildTool: 'vite' }),
  devCommand: VITE_COMMAND,
  buildCommand: (folder) => `npm run build --prefix . -- --outDir ${folder}`,
});
