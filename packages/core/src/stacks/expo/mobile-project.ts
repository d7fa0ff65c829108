import { TEMPLATE_FOLDER } from '../../template-folder.js';
import { defineProjectType } from '../define-project-type.js';
import { NPM_AT_ROOT, NPM_FLAGS } from '../package-manager.js';
import type { ProjectType } from '../project-type.js';
import { standard } from '../stack.js';
import { MOBILE_PROMPT } from './prompt.js';
import { expoStack, WARM_CACHE_COMMAND } from './stack.js';

/** Metro makes its own, and each new project would have to copy these 6,000 files. */
const DROP_SOURCE_MAPS = String.raw`find node_modules -type f \( -name '*.js.map' -o -name '*.ts.map' \) -delete`;

/**
 * The built-in project type `mobile`. A new project is a phone app that uses Expo, Expo Router and TypeScript, and is
 * previewed in a browser.
 *
 * @example
 * ```ts
 * import { mobileProject } from '@buildloop/core';
 *
 * await builder.send({ projectId: 'plants', prompt: 'A plant watering app', type: mobileProject.name });
 * ```
 */
export const mobileProject: ProjectType = defineProjectType({
  name: 'mobile',
  template: {
    folder: new URL('mobile', TEMPLATE_FOLDER),
    installCommand: `npm ci ${NPM_FLAGS} && ${DROP_SOURCE_MAPS} && { ${WARM_CACHE_COMMAND}; }`,
  },
  prompt: MOBILE_PROMPT,
  keyFiles: [
    'app.json',
    'src/theme.ts',
    'src/app/_layout.tsx',
    'src/app/(tabs)/_layout.tsx',
    'src/app/(tabs)/index.tsx',
    'src/components/Screen.tsx',
    'src/lib/use-stored.ts',
  ],
  device: 'phone',
  ...standard(expoStack(NPM_AT_ROOT)),
});
