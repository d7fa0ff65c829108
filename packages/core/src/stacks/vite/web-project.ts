import { TEMPLATE_FOLDER } from '../../template-folder.js';
import { defineProjectType } from '../define-project-type.js';
import { NPM_FLAGS } from '../package-manager.js';
import type { ProjectType } from '../project-type.js';
import { standard } from '../stack.js';
import { WEB_PROMPT } from './prompt.js';
import { VITE_APP, WARM_CACHE_COMMAND } from './stack.js';

/** The type `web`. A new project is a single-page app on Vite, React, TypeScript and Tailwind. */
export const webProject: ProjectType = defineProjectType({
  name: 'web',
  template: {
    folder: new URL('web', TEMPLATE_FOLDER),
    // The icons' source maps are over a third of the files that each new project would have to copy.
    installCommand: `npm ci ${NPM_FLAGS} && find node_modules/lucide-react -name '*.map' -delete && { ${WARM_CACHE_COMMAND}; }`,
  },
  prompt: WEB_PROMPT,
  keyFiles: ['index.html', 'src/main.tsx', 'src/App.tsx', 'src/theme.css'],
  ...standard(VITE_APP),
});
