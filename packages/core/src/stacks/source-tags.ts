import type { SourceLocation } from '../protocol/selection.js';

interface JsxSource {
  fileName?: string;
  lineNumber: number;
  columnNumber?: number;
}

type JsxDev = (type: unknown, props: unknown, key: unknown, isStatic: boolean, source?: JsxSource) => { props: object };

/**
 * Wraps React's `jsxDEV`, which only a dev server's code calls, to remember where each element is written. The tags are
 * kept beside the props and not in them, so the app's components and its DOM stay as they are. The proxy's picker reads them.
 *
 * It is sent to the page as its own source text, so it must use nothing from outside itself.
 */
export function withSourceTags(jsxDEV: JsxDev, root: string): JsxDev {
  const page = globalThis as { __buildloopSources?: WeakMap<object, SourceLocation> };
  page.__buildloopSources ??= new WeakMap();
  const tags = page.__buildloopSources;
  return (...given) => {
    const element = jsxDEV(...given);
    const { fileName = '', lineNumber: line = 0, columnNumber: column } = given[4] ?? {};
    if (fileName.startsWith(`${root}/`) && !fileName.includes('/node_modules/'))
      tags.set(element.props, { path: fileName.slice(root.length + 1).replace(/\?.*/, ''), line, column });
    return element;
  };
}
