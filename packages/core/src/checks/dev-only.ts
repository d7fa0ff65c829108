// A dev server serves every file of a project by its path. A build has only those that are imported, and those in `public`.
import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { foldersAbove } from '../files/paths.js';
import type { AppCheckContext, AppProblem } from '../ports/app-check.js';
import { isCodeFile } from '../ports/project-paths.js';
import { appFolderOf, filesOfApp, isAppFile, readSources } from './source-files.js';

/** The start of a string, or of a `url()`, as far as it could be a path. */
const QUOTED = /(?<=["'`(])[\p{L}\p{N}@./][\p{L}\p{M}\p{N} @%.,+_/-]{2,300}/gu;
const MEDIA = /\.(?:svg|png|jpe?g|gif|webp|avif|ico|mp[34]|m4a|webm|wav|ogg|woff2?|[ot]tf|pdf|gl(?:b|tf)|wasm)$/i;
/** What stands before a path that is loaded, and not only shown. */
const LOADS = /(?:fetch|Worker|URL|url|import|src|href|uri|get|open)\W{1,3}$/;
const CONTEXT_CHARS = 12;

export interface BuiltSite {
  /** From the site's root. */
  paths: Set<string>;
  /** Its scripts, styles and pages. */
  texts: string[];
}

/** Finds what a build names and lacks. `dataPaths` are those that gave the preview's pages data. */
export async function devOnlyProblems(
  site: BuiltSite,
  dataPaths: string[],
  context: AppCheckContext,
): Promise<AppProblem[]> {
  const files = new Set((await filesOfApp(context)).map((path) => path.normalize()));
  const built = new Set([...site.paths].map((path) => path.normalize()));
  const missing = missingFrom(site.texts, withFolders(files), withFolders(built));
  const code = [...files].filter((path) => isCodeFile(path) && isAppFile(path) && !MEDIA.test(path));
  const sources =
    missing.size > 0
      ? await readSources(
          context,
          code.map((path) => posix.join(appFolderOf(context), path)),
        )
      : [];

  // One that is not in the project's own code is a package's, which may never use it.
  const named = [...missing].flatMap(([address, isLoaded]): AppProblem[] => {
    const [path, text = ''] = [...sources].find(([, each]) => each.includes(address)) ?? [];
    const line = text.slice(0, text.indexOf(address)).split('\n').length;
    const advice = address.includes('public/')
      ? 'Leave "public" out of the address.'
      : 'Import the file, or move it to public/.';
    const message = `Only the dev server serves "${address}", so the published app would lack it. ${advice}`;
    return path ? [{ path, line, message, ...(!isLoaded && { severity: 'warning', inconclusive: true }) }] : [];
  });
  const isAnsweredByCode = (path: string): boolean =>
    !built.has(path) && !files.has(path) && !/^(?:assets|node_modules)\b/.test(path);
  const answered = dataPaths
    .filter((address) => !(context.backend && address.startsWith('/api/')))
    .filter((address) => isAnsweredByCode(pathIn(address)))
    .map(
      (address): AppProblem => ({
        message: `Only the dev server answers ${address}. The published app would get nothing there.`,
        severity: 'warning',
        inconclusive: true,
      }),
    );
  return [...named, ...answered];
}

/** Each address, with whether it is surely loaded. A folder's may begin one that is put together as the app runs. */
function missingFrom(texts: string[], inProject: Set<string>, inBuild: Set<string>): Map<string, boolean> {
  const missing = new Map<string, boolean>();
  const keys: string[] = [];
  for (const text of texts) {
    for (const { 0: address, index } of text.matchAll(QUOTED)) {
      if (!address.includes('/')) continue;
      const [before, after] = [
        text.slice(Math.max(0, index - CONTEXT_CHARS), index),
        text.substr(index + address.length, 2),
      ];
      // `import.meta.glob` gives an object with these paths as its keys, and looking one up loads nothing.
      if (/[{,]["'`]$/.test(before) && after.endsWith(':')) keys.push(address);
      const isPrefix = after === '${' || /^["'`]\+/.test(after);
      const path = isPrefix ? pathIn(address).replace(/[^/]*$/, '') : pathIn(address);
      const isServed =
        (inProject.has(path) || /^node_modules\/.*\.\w+$/.test(path)) && (isPrefix || !path.endsWith('/'));
      const isLoaded = LOADS.test(before) || (MEDIA.test(path) && address.startsWith('/'));
      if (isServed && !inBuild.has(path) && (isLoaded || address.startsWith('/')))
        missing.set(address, isLoaded || missing.get(address) === true);
    }
  }
  return new Map([...missing].filter(([address]) => !keys.some((key) => key.startsWith(address))));
}

function pathIn(address: string): string {
  return decodePath(address)
    .replace(/^\.?\//, '')
    .normalize();
}

function withFolders(paths: Set<string>): Set<string> {
  return new Set([...paths].flatMap((path) => [path, ...foldersAbove(path).map((folder) => `${folder}/`)]));
}
