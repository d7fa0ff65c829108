import { filesOfApp } from '../../checks/source-files.js';
import type { AppCheckContext } from '../../ports/app-check.js';

/** A layout, a special screen such as `+not-found`, an API route and a file for another platform are no screens of the preview. */
const SCREEN = /^((?:[^/]+\/)*(?![_+])[^/.+]+|.*\[\.{3}\w+\])(?:\.web)?\.[jt]sx?$/;

/** The routes that Expo Router makes of a project's files, with `:name` for a parameter. */
export async function listRoutes(context: AppCheckContext): Promise<string[]> {
  const paths = await filesOfApp(context);
  const root = paths.some((path) => path.startsWith('src/app/')) ? 'src/app/' : 'app/';
  return paths
    .flatMap((path) => (path.startsWith(root) && SCREEN.exec(path.slice(root.length))?.[1]) || [])
    .map((screen) => {
      const parts = screen.split('/').filter((part) => !/^\(.*\)$|^index$/.test(part));
      return `/${parts.map((part) => (part.startsWith('[') ? `:${part.replace(/\W/g, '')}` : encodeURIComponent(part))).join('/')}`;
    });
}
