import { posix } from 'node:path';
import type { AppCheck, AppProblem } from '../ports/app-check.js';
import { type AppLoader, sourcesFrom } from './served-app.js';
import { appFolderOf, isAppFile, readSources } from './source-files.js';

/** The web preview never loads a file for another platform, and Expo Router loads those with a plus by itself. */
const COMPONENT_FILE = /(?<!\.ios|\.android|\.native|\/\+\w+)\.[jt]sx$/;
const EXPORTS_COMPONENT = /\bexport\s+(?:default\b|\{|(?:function|const|class)\s+[A-Z])/;
const LAZY_IMPORT = /\bimport\(\s*["'`]([^"'`]{1,300})["'`]/g;

/** Finds components that the run has written, and that the app does not load. */
export function componentsCheck(load: AppLoader): AppCheck {
  return {
    name: 'components',
    async run(context) {
      const sources = await sourcesFrom(load, context);
      // The server layer brings a sign-in form, which an app with no accounts has no use for.
      const isLayers = (path: string): boolean => context.backend !== undefined && path.startsWith('src/backend/');
      const unloaded = context.changedFiles.filter(
        (path) =>
          !posix.relative(appFolderOf(context), path).startsWith('../') &&
          COMPONENT_FILE.test(path) &&
          isAppFile(path) &&
          !sources.has(path) &&
          !isLayers(path),
      );
      if (sources.size === 0 || unloaded.length === 0) return [];

      // A bundle leaves out what is imported lazily, and holds only one of a file's forms for several platforms.
      const lazy = [...sources.values()].flatMap((code) =>
        [...code.matchAll(LAZY_IMPORT)].map(([, to = '']) => nameOf(to)),
      );
      const forWeb = [...sources.keys()].filter((path) => path.includes('.web.')).map(nameOf);
      const excused = new Set([...lazy, ...forWeb]);
      const problems: AppProblem[] = [];
      for (const [path, text] of await readSources(context, unloaded)) {
        if (excused.has(nameOf(path)) || !EXPORTS_COMPONENT.test(text) || (await context.before(path))) continue;
        problems.push({
          path,
          severity: 'warning',
          message: 'The app never imports this new component. Use it, or delete it.',
        });
      }
      return problems;
    },
  };
}

function nameOf(path: string): string {
  return posix.basename(path.replace(/\/index(?:\.\w+)*$/, '')).split('.')[0] ?? '';
}
