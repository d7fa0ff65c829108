import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { KIT_FILE, KIT_FOLDER } from '../../../ports/project-paths.js';
import type { SourceLocation } from '../../../protocol/selection.js';

const RUNTIME = 'react/jsx-dev-runtime';
const TAGGING_RUNTIME = '\0buildloop-jsx-dev-runtime';

interface JsxSource {
  fileName?: string;
  lineNumber: number;
  columnNumber?: number;
}

type JsxDev = (type: unknown, props: unknown, key: unknown, isStatic: boolean, source?: JsxSource) => { props: object };

/** Gives the app's modules a JSX runtime that tags each element with its file and line. No build has this plugin. */
export function sourceTags(root: string): Plugin {
  let appFolder = root;
  return {
    name: 'source-tags',
    enforce: 'pre',
    configResolved(config) {
      appFolder = config.root;
    },
    resolveId(id, importer = '', options) {
      const isForPage = !options.ssr && !('scan' in options && options.scan);
      const isFromApp =
        importer !== TAGGING_RUNTIME && !importer.includes('/node_modules/') && !importer.endsWith('.html');
      return id === RUNTIME && importer && isForPage && isFromApp ? TAGGING_RUNTIME : undefined;
    },
    load(id) {
      if (id !== TAGGING_RUNTIME) return undefined;
      const kit = existsSync(join(appFolder, KIT_FILE)) && join(realpathSync(appFolder), KIT_FOLDER);
      return `import { Fragment, jsxDEV as plain } from '${RUNTIME}';
export { Fragment };
export const jsxDEV = (${withSourceTags})(plain, ${JSON.stringify(realpathSync(root))}, ${JSON.stringify(kit)});`;
    },
  };
}

/**
 * Wraps React's `jsxDEV`, which only a dev server's code calls, to remember where each element is written. The tags are
 * kept beside the props and not in them, so the app's components and its DOM stay as they are. The proxy's picker reads them.
 *
 * It is sent to the page as its own source text, so it must use nothing from outside itself.
 */
function withSourceTags(jsxDEV: JsxDev, root: string, kit: string | false): JsxDev {
  const page = globalThis as { __buildloopSources?: WeakMap<object, SourceLocation> };
  page.__buildloopSources ??= new WeakMap();
  const tags = page.__buildloopSources;
  return (...given) => {
    const element = jsxDEV(...given);
    const { fileName = '', lineNumber: line = 0, columnNumber: column } = given[4] ?? {};
    // A pick of one of the kit's parts is about the place that uses it, as with a library's.
    const isLibrary = fileName.includes('/node_modules/') || (kit && fileName.startsWith(`${kit}/`));
    if (fileName.startsWith(`${root}/`) && !isLibrary)
      tags.set(element.props, { path: fileName.slice(root.length + 1).replace(/\?.*/, ''), line, column });
    return element;
  };
}
