import { TEMPLATE_FOLDER } from '../../template-folder.js';
import { defineProjectType } from '../define-project-type.js';
import { NPM_FLAGS } from '../package-manager.js';
import type { ProjectType } from '../project-type.js';
import { standard } from '../stack.js';
import { WEB_PROMPT } from './prompt.js';
import { VITE_APP, WARM_CACHE_COMMAND } from './stack.js';

/**
 * The built-in project type `web`, which is the default. A new project is a single-page app that uses Vite, React,
 * TypeScript and Tailwind.
 *
 * @example
 * ```ts
 * import { defineProjectType, webProject } from '@buildloop/core';
 *
 * const branded = defineProjectType({ ...webProject, name: 'branded', template: { folder: './template' } });
 * ```
 */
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
