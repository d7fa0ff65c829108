import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { pause } from '../../async/abort.js';
import { fetchText, frontPage, type Reply, ServerFault } from '../../checks/fetch-text.js';
import { type AppLoader, type ServedApp, sharedLoader, unresolved } from '../../checks/served-app.js';
import { readSources } from '../../checks/source-files.js';
import type { AppCheckContext, AppProblem } from '../../ports/app-check.js';
import { WATCHER_MS } from './server/metro.js';

const mapSchema = z.object({ sources: z.array(z.string()), sourcesContent: z.array(z.string().nullable()) });
const errorSchema = z
  .object({
    message: z.string(),
    filename: z.string(),
    lineNumber: z.int(),
    originModulePath: z.string(),
    targetModuleName: z.string(),
  })
  .partial();

const ERROR_PAGE = /<script id="_expo-static-error"[^>]*>(.*?)<\/script>/s;
const logSchema = z.object({
  message: z.object({ content: z.string() }),
  codeFrame: z.object({ fileName: z.string(), location: z.object({ row: z.int() }).nullish() }).nullish(),
});

/** Builds the bundle that an Expo page loads, and makes sure that it holds the latest writes. */
export const loadBundle: AppLoader = sharedLoader(async (context): Promise<ServedApp> => {
  await pause(WATCHER_MS, context.signal);
  const { reply: page, parts } = await frontPage(context);
  const url = parts.find((part) => part.url.includes('.bundle?'))?.url;
  // An error page has a bundle of its own.
  const reply = url && page.status < 400 ? await fetchText(context, url) : page;
  if (reply.status >= 400) return { problems: await metroProblems(reply, context), sources: new Map() };
  if (!url || context.isMidBuild) return { problems: [], sources: new Map() };

  const sources = await bundledSources(url, context);
  const changed = context.changedFiles.filter((path) => sources.has(path) && /\.[jt]sx?$/.test(path));
  const onDisk = await readSources(context, changed);
  // Decoding drops a BOM, and Metro keeps it.
  const stale = [...onDisk].find(([path, text]) => text !== sources.get(path)?.replace(/^\uFEFF/, ''));
  if (stale) throw new ServerFault(`The dev server has not noticed the change to ${stale[0]}.`);
  return { problems: [], sources };
});

async function bundledSources(url: string, context: AppCheckContext): Promise<Map<string, string>> {
  const { status, text } = await fetchText(context, url.replace('.bundle?', '.map?'));
  if (status !== 200) throw new ServerFault('The bundle changed while it was being checked.');
  const { sources, sourcesContent } = mapSchema.parse(JSON.parse(text));
  const root = rootOf(sources);
  return new Map(
    sources.flatMap((source, index) =>
      source.startsWith(root) && !source.includes('/node_modules/')
        ? [[source.slice(root.length), sourcesContent[index] ?? '']]
        : [],
    ),
  );
}

/** Metro names files by their absolute paths. */
function rootOf(sources: string[]): string {
  const source = sources.find((path) => path.startsWith('/') && path.includes('/node_modules/')) ?? '';
  return source.slice(0, source.indexOf('/node_modules/') + 1);
}

async function metroProblems({ status, text }: Reply, context: AppCheckContext): Promise<AppProblem[]> {
  const error = errorIn(text);
  const message = stripVTControlCharacters(error.message ?? `The dev server answers ${status} for the app.`);
  const file = error.originModulePath ?? error.filename;
  const path = file && (await context.workspace.files.resolve(file).catch(() => undefined));
  if (!error.targetModuleName) {
    const [title = ''] = message.split('\n', 1);
    return [{ path, line: error.lineNumber || undefined, message: title.replace(/ \/[^:]+: /, ' ') }];
  }
  const { isUnwritten, ...problem } = unresolved(error.targetModuleName);
  const line = Number(/^> *(\d+) \|/m.exec(message)?.[1]) || error.lineNumber || undefined;
  return isUnwritten && context.isMidBuild ? [] : [{ ...problem, path, line }];
}

/** Metro answers with JSON. An app that is rendered on the server, as with `output: "static"`, gets a page. */
function errorIn(text: string): z.infer<typeof errorSchema> {
  try {
    const inPage = ERROR_PAGE.exec(text)?.[1];
    if (!inPage) return errorSchema.parse(JSON.parse(text));
    const { message, codeFrame } = logSchema.parse(JSON.parse(inPage).logs[0]);
    const targetModuleName = /^Unable to resolve module (\S+)/.exec(message.content)?.[1];
    return {
      message: message.content,
      filename: codeFrame?.fileName,
      lineNumber: codeFrame?.location?.row,
      targetModuleName,
    };
  } catch {
    return {};
  }
}
