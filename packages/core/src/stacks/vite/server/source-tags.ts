import { realpathSync } from 'node:fs';
import type { Plugin } from 'vite';
import { withSourceTags } from '../../source-tags.js';

const RUNTIME = 'react/jsx-dev-runtime';
const TAGGING_RUNTIME = '\0buildloop-jsx-dev-runtime';

/** Gives the app's modules a JSX runtime that tags each element with its file and line. No build has this plugin. */
export function sourceTags(root: string): Plugin {
  return {
    name: 'source-tags',
    enforce: 'pre',
    resolveId(id, importer = '', options) {
      const isForPage = !options.ssr && !('scan' in options && options.scan);
      const isFromApp =
        importer !== TAGGING_RUNTIME && !importer.includes('/node_modules/') && !importer.endsWith('.html');
      return id === RUNTIME && importer && isForPage && isFromApp ? TAGGING_RUNTIME : undefined;
    },
    load(id) {
      if (id !== TAGGING_RUNTIME) return undefined;
      return `import { Fragment, jsxDEV as plain } from '${RUNTIME}';
export { Fragment };
export const jsxDEV = (${withSourceTags})(plain, ${JSON.stringify(realpathSync(root))});`;
    },
  };
}
