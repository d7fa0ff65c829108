import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import type { PageError } from '../ports/app-browser.js';
import type { AppProblem } from '../ports/app-check.js';
import { type Fetcher, fetchText } from './fetch-text.js';
import { appFolderOf } from './source-files.js';
import { inlineMapIn, mapAddressIn, placesIn } from './source-maps.js';

/** A page's errors are untrusted, and each script that they name costs a fetch. */
const MAX_SCRIPTS = 20;
const NOT_THE_PROJECTS = /\/node_modules\/|\/@(?:vite|react-refresh|id)\b/;

type Places = ReturnType<typeof placesIn>;

/** Gives each error the innermost place of its stack that is in the project's own source. */
export async function locateErrors(errors: PageError[], fetcher: Fetcher): Promise<AppProblem[]> {
  const scripts = new Map<string, Promise<Places | undefined>>();
  const locate = async ({ message, frames }: PageError): Promise<AppProblem> => {
    for (const { url, line, column } of frames) {
      const script = pathAndQuery(url);
      // Expo's one bundle is named for its entry, which is a package.
      if (!script || (NOT_THE_PROJECTS.test(script) && !script.includes('.bundle'))) continue;
      if (!scripts.has(script) && scripts.size < MAX_SCRIPTS)
        scripts.set(
          script,
          placesOf(script, fetcher).catch(() => undefined),
        );
      const place = (await scripts.get(script))?.(line, column);
      if (!place || NOT_THE_PROJECTS.test(place.source)) continue;
      const beside = posix.join(
        appFolderOf(fetcher),
        decodePath(posix.dirname(script.split('?')[0] ?? '')),
        place.source,
      );
      const path = await fetcher.workspace.files
        .resolve(posix.isAbsolute(place.source) ? place.source : beside)
        .catch(() => undefined);
      if (path) return { message, path, line: place.line };
    }
    return { message };
  };
  return Promise.all(errors.map(locate));
}

async function placesOf(script: string, fetcher: Fetcher): Promise<Places> {
  const { text } = await fetchText(fetcher, script);
  const address = mapAddressIn(text);
  const separate = address && !address.startsWith('data:') && pathAndQuery(address, `http://preview.invalid${script}`);
  return placesIn(separate ? (await fetchText(fetcher, separate)).text : inlineMapIn(text));
}

/** Whatever origin an address names, only the preview is asked. */
function pathAndQuery(address: string, base?: string): string | undefined {
  if (!URL.canParse(address, base)) return undefined;
  const { protocol, pathname, search } = new URL(address, base);
  return protocol.startsWith('http') ? pathname + search : undefined;
}
