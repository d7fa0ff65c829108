import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { pause } from '../../async/abort.js';
import { fetchText, type Reply } from '../../checks/fetch-text.js';
import { type AppLoader, type ServedApp, sharedLoader, unresolved } from '../../checks/served-app.js';
import { appFolderOf } from '../../checks/source-files.js';
import type { AppCheckContext, AppProblem } from '../../ports/app-check.js';
import { listRoutes } from './list-routes.js';

/** Next's watcher takes about this long over a write, and cannot be asked. */
const WATCHER_MS = 500;
/** Each is compiled when it is first asked for, which takes seconds. */
const MAX_PAGES = 20;
const NEXT_DATA = /<script id="__NEXT_DATA__"[^>]*>(.*?)<\/script>/s;
const PLACE = /^(?:\.\/)?(\S[^\n]*?\.\w+)(?::(\d+):\d+)?$/m;

/** Compiles and renders a Next.js app's pages on its server. In mid-build, only the front page. */
export const loadPages: AppLoader = sharedLoader(async (context): Promise<ServedApp> => {
  await pause(WATCHER_MS, context.signal);
  const routes = context.isMidBuild ? [] : (await listRoutes(context)).filter((route) => !route.includes('/:'));
  for (const route of [...new Set(['/', ...routes])].slice(0, MAX_PAGES)) {
    const reply = await fetchText(context, route);
    if (reply.status < 500) continue;
    const { isUnwritten, ...problem } = problemIn(reply, route, context);
    return { problems: isUnwritten && context.isMidBuild ? [] : [problem], sources: new Map() };
  }
  return { problems: [], sources: new Map() };
});

function problemIn(
  { status, text }: Reply,
  route: string,
  context: AppCheckContext,
): AppProblem & { isUnwritten?: boolean } {
  const message = stripVTControlCharacters(errorIn(text) ?? '');
  if (!message) {
    const log = context.workspace.preview.logs(40).split('⨯').at(-1)?.trim();
    return { message: `The page ${route} answers ${status}. The dev server says: ${log}` };
  }
  const [heading, file, line] = PLACE.exec(message.split('\n', 1)[0] ?? '') ?? [];
  const place = file && { path: posix.join(appFolderOf(context), file), line: Number(line) || undefined };
  const specifier = /Can't resolve '([^']+)'/.exec(message)?.[1];
  if (specifier) return { ...place, ...unresolved(specifier) };
  const words = message
    .slice(heading?.length)
    .split(/\n\s*Import traces?\b/)[0]
    ?.trim();
  return { ...place, message: place ? `${words}` : `The page ${route} throws on the server: ${words}` };
}

function errorIn(html: string): string | undefined {
  try {
    const { message } = JSON.parse(NEXT_DATA.exec(html)?.[1] ?? '').err;
    return typeof message === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}
