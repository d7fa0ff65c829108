// Tags each element of a preview with its file and line. Expo compiles JSX with no locations, so a Babel plugin adds them.
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as Babel from '@babel/types';
import type { SourceLocation } from '../../../protocol/selection.js';

/** The parts of Metro's inner class, and of its Babel transformer, that are used here. */
interface WorkerFarm {
  _transformerConfig: { transformerConfig: { babelTransformerPath: string } };
  transform(...given: unknown[]): Promise<unknown>;
}

interface Transformer {
  transform(file: { filename: string; options: { dev: boolean; platform?: string }; plugins?: unknown[] }): unknown;
}

interface ElementPath {
  node: Babel.JSXElement;
  parent: Babel.Node;
  replaceWith(node: Babel.Node): void;
}

/** Puts a transformer of ours around the project's own. Metro's workers load it from a file. */
export function tagSources(prototype: WorkerFarm): void {
  const { transform } = prototype;
  const file = join(tmpdir(), 'source-tags.cjs');
  prototype.transform = function (...given) {
    const { transformerConfig: config } = this._transformerConfig;
    if (config.babelTransformerPath !== file) {
      writeFileSync(
        file,
        `module.exports = (${withTagging})(require(${JSON.stringify(config.babelTransformerPath)}));`,
      );
      this._transformerConfig = {
        ...this._transformerConfig,
        transformerConfig: { ...config, babelTransformerPath: file },
      };
    }
    return transform.apply(this, given);
  };
}

/** Runs in a worker, as its own source text. It turns `<Text />` into a call of the page's `__buildloopTag`. */
function withTagging(inner: Transformer): Transformer {
  const tagged = new WeakSet<object>();
  const pluginFor =
    (path: string) =>
    ({ types: t }: { types: typeof Babel }) => ({
      visitor: {
        JSXElement(element: ElementPath) {
          const { node, parent } = element;
          if (!node.loc || tagged.has(node)) return;
          tagged.add(node);
          const { line, column } = node.loc.start;
          // A server that renders the page has no such function, and `Object` gives back its argument.
          const tag = t.memberExpression(t.identifier('globalThis'), t.identifier('__buildloopTag'));
          const callee = t.logicalExpression(
            '??',
            tag,
            t.memberExpression(t.identifier('globalThis'), t.identifier('Object')),
          );
          const call = t.callExpression(callee, [node, t.valueToNode({ path, line, column: column + 1 })]);
          const isInJsx = t.isJSXElement(parent) || t.isJSXFragment(parent) || t.isJSXAttribute(parent);
          element.replaceWith(isInJsx ? t.jsxExpressionContainer(call) : call);
        },
      },
    });
  return {
    ...inner,
    transform(file) {
      const { filename, options, plugins = [] } = file;
      const root = `${process.cwd()}/`;
      const path = filename.startsWith(root) ? filename.slice(root.length) : filename;
      const isOwn = options.dev && options.platform === 'web' && !/(?:^|\/)node_modules\//.test(path);
      return inner.transform(isOwn ? { ...file, plugins: [...plugins, pluginFor(path)] } : file);
    },
  };
}

/** A script for the page. `folder` leads from the project's root to the app's, from which the tags' paths start. */
export function sourceTagsScript(folder: string): string {
  return `(${keepTags})(${JSON.stringify(folder).replaceAll('<', '\\u003c')})`;
}

/** Runs in the page, as its own source text. The proxy's picker reads the tags. */
function keepTags(folder: string): void {
  const tags = new WeakMap<object, SourceLocation>();
  const tag = (element: { props: object }, location: SourceLocation): object => {
    tags.set(element.props, folder ? { ...location, path: `${folder}/${location.path}` } : location);
    return element;
  };
  Object.assign(globalThis, { __buildloopSources: tags, __buildloopTag: tag });
}
