import { posix } from 'node:path';
import { pause } from '../../../async/abort.js';
import { fetchText, frontPage } from '../../../checks/fetch-text.js';
import { type AppLoader, restartServer, type ServedApp, sharedLoader } from '../../../checks/served-app.js';
import { appFolderOf, isAppFile } from '../../../checks/source-files.js';
import { withoutMap } from '../../../checks/source-maps.js';
import type { AppCheckContext } from '../../../ports/app-check.js';
import { CATCH_UP_PATH } from '../server/revisions.js';
import { Crawl } from './crawl.js';
import { type Found, importProblems, isMissing, viteProblems } from './import-problems.js';

/** The most files of one step that are compiled ahead of their first import. */
const MAX_AHEAD = 100;
/** How long the file watcher of a server that the engine has not started is given. */
const WATCHER_MS = 250;

/** Loads every module that the front page leads to. It suits Vite, and finds little to do on a server that bundles. */
export const loadModules: AppLoader = sharedLoader(async (context): Promise<ServedApp> => {
  const caughtUp = await fetchText(context, CATCH_UP_PATH);
  // The engine's own answer has no type, and nor has a stand-in's.
  if (caughtUp.type) await pause(WATCHER_MS, context.signal);
  // After a bad change of its config, Vite goes on with the old one, and would fail only at its next start.
  const failure = caughtUp.status === 205 && (await restartServer(context));
  if (failure) return failure;

  const { reply, parts } = await frontPage(context);
  if (reply.status >= 400) {
    const problems = viteProblems(reply, 'index.html').map(({ message }) => ({
      message: `The front page${reply.status === 404 ? ', which is usually index.html,' : ''} does not load. ${message}`,
    }));
    return { problems, sources: new Map() };
  }

  const client = parts.find(({ url }) => url.endsWith('/@vite/client'))?.url;
  const crawl = new Crawl(context, client?.slice(0, -'@vite/client'.length) ?? '/');
  const roots = parts.filter(({ kind }) => kind !== 'script').map(({ url }) => url);
  await crawl.from(roots);
  const sources = new Map<string, string>();
  for (const { path, reply } of crawl.modules.values())
    if (path !== undefined) sources.set(path, withoutMap(reply.text));
  if (client) await crawl.from(notYetImported(context, sources).map((path) => crawl.urlOf(path)));

  const missing = roots.flatMap((url): Found[] => {
    const module = crawl.modules.get(url);
    const message = `The front page loads ${crawl.pathOf(url) ?? url}, which does not exist.`;
    return module && isMissing(module) ? [{ message, isUnwritten: true }] : [];
  });
  const problems = [...missing, ...importProblems(crawl.modules)];
  return { problems: problems.filter(({ isUnwritten }) => !(isUnwritten && context.isMidBuild)), sources };
});

/** A model writes a file before those that import it, and should be told of its errors then. */
function notYetImported(context: AppCheckContext, sources: Map<string, string>): string[] {
  const { isMidBuild, changedFiles } = context;
  const isWaiting = (path: string): boolean =>
    /^src\/.*\.(?:[jt]sx?|vue|svelte)$/.test(posix.relative(appFolderOf(context), path)) &&
    isAppFile(path) &&
    !sources.has(path);
  return isMidBuild ? changedFiles.filter(isWaiting).slice(0, MAX_AHEAD) : [];
}
