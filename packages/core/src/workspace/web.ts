import type { ProjectType } from './project-type.js';
import { shellQuote } from './shell-quote.js';
import { START_VITE } from './start-vite.js';
import { bundledTemplate } from './templates.js';
import { WEB_PROMPT } from './web-prompt.js';

// Without a prefix, npm that finds no package.json goes up the folders, and installs in the first project that it meets.
const NPM_FLAGS = '--prefix . --no-audit --no-fund --loglevel=error';

/** A single-page app on Vite, React, TypeScript and Tailwind. */
export const webProject: ProjectType = {
  name: 'web',
  system: WEB_PROMPT,
  // The icons' source maps are over a third of the files that each new project would have to copy.
  template: () => bundledTemplate('web', `npm ci ${NPM_FLAGS} && find node_modules/lucide-react -name '*.map' -delete`),
  keyFiles: ['index.html', 'src/main.tsx', 'src/App.tsx', 'src/theme.css'],
  installCommand: `npm install ${NPM_FLAGS}`,
  addCommand: ({ dev }) => `npm install ${NPM_FLAGS}${dev ? ' --save-dev' : ''} --`,
  buildCommand: (folder) => `npm run build --prefix . -- --outDir ${shellQuote(folder)}`,
  devCommand: `exec node --input-type=module --eval ${shellQuote(START_VITE)}`,
};
