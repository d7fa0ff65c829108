import type { AppCheck, AppProblem } from '../ports/app-check.js';
import { type AppLoader, sourcesFrom } from './served-app.js';

/** Finds a template's own screens in what is served. `marks` holds, for each of their files, words that only it has. */
export function starterCheck(load: AppLoader, marks: Record<string, string>): AppCheck {
  return {
    name: 'starter',
    async run(context) {
      const sources = await sourcesFrom(load, context);
      const severity = severityAfter(context.changedFiles);
      return Object.entries(marks).flatMap(([path, words]) => {
        const message = `The user still sees this starter screen ("${words}"). Replace it with the app's own, or remove it.`;
        return sources.get(path)?.includes(words) ? { path, message, severity, inconclusive: true } : [];
      });
    },
  };
}

/** A run that wrote no screen may have been asked only to set something up. */
function severityAfter(changed: readonly string[]): AppProblem['severity'] {
  if (changed.some((path) => /\.[jt]sx$/.test(path))) return 'error';
  return changed.some((path) => /\.(?:[jt]s|css|html)$/.test(path)) ? 'warning' : 'note';
}
