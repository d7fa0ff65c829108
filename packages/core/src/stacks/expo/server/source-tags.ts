import { realpathSync } from 'node:fs';
import { withSourceTags } from '../../source-tags.js';

type Factory = (...given: unknown[]) => void;
type Define = (factory: Factory, id: number, dependencies: unknown, path?: string, ...rest: unknown[]) => void;

/** A script for the page, which gives the bundle a JSX runtime that tags each element with its file and line. */
export function sourceTagsScript(root: string): string {
  return `(${wrapJsxRuntime})(${withSourceTags}, ${JSON.stringify(realpathSync(root)).replaceAll('<', '\\u003c')})`;
}

/** Runs in the page, as its own source text. A bundle defines each module through `__d`, in development with its path. */
function wrapJsxRuntime(withTags: typeof withSourceTags, root: string): void {
  let define: Define | undefined;
  const tagging: Define = (factory, id, dependencies, path, ...rest) => {
    const wrapped: Factory = (...given) => {
      factory(...given);
      const module = given[4] as { exports: { jsxDEV: Parameters<typeof withTags>[0] } };
      module.exports = { ...module.exports, jsxDEV: withTags(module.exports.jsxDEV, root) };
    };
    define?.(path?.endsWith('/react/jsx-dev-runtime.js') ? wrapped : factory, id, dependencies, path, ...rest);
  };
  Object.defineProperty(globalThis, '__d', {
    get: () => define && tagging,
    set(metros: Define) {
      define = metros;
    },
  });
}
