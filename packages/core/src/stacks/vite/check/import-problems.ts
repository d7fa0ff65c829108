import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { Reply } from '../../../checks/fetch-text.js';
import { unresolved } from '../../../checks/served-app.js';
import { inlineMapIn, placesIn } from '../../../checks/source-maps.js';
import type { AppProblem } from '../../../ports/app-check.js';
import type { Module } from './crawl.js';
import type { Link } from './module-links.js';

const errorSchema = z.object({ message: z.string(), loc: z.object({ line: z.int() }).partial().optional() });

export type Found = AppProblem & { isUnwritten?: boolean };

/** What would stop a browser from linking these modules. */
export function importProblems(modules: Map<string, Module>): Found[] {
  return [...modules.values()].flatMap(({ path, reply, links }): Found[] => {
    if (path === undefined) return [];
    if (reply.status >= 500) return viteProblems(reply, path);
    return links.flatMap((link) =>
      linkProblems(link, modules).map((problem) => ({ ...problem, path, line: lineOf(link, reply.text) })),
    );
  });
}

/** Vite answers an address that it does not know with the front page. */
export function isMissing({ reply }: Module): boolean {
  return reply.status < 500 && (reply.status >= 400 || reply.type === 'text/html');
}

function linkProblems({ url, names }: Link, modules: Map<string, Module>): Found[] {
  const target = modules.get(url);
  if (!target) return [];
  const name = target.path ?? `The package ${/([^/?]+?)(?:\.js)?(?:\?|$)/.exec(url)?.[1]?.replaceAll('_', '/')}`;
  if (isMissing(target)) return [{ message: `${name} does not exist.`, isUnwritten: true }];
  if (target.path === undefined && target.reply.status >= 500) return viteProblems(target.reply, url);
  return names
    .filter((wanted) => !mayExport(url, wanted, modules))
    .map((wanted) => {
      if (exportsType(target, wanted))
        return { message: `"${wanted}" in ${name} is a type, so import it with \`import type\`.` };
      return { message: `${name} has no ${wanted === 'default' ? 'default export' : `export named "${wanted}"`}.` };
    });
}

/** Only the source, which the served code's map holds, still has its types. */
function exportsType({ reply }: Module, name: string): boolean {
  const types = (inlineMapIn(reply.text) ?? '').matchAll(/export (?:interface|type) ([\w$]+)/g);
  return [...types].some(([, found]) => found === name);
}

function mayExport(url: string, name: string, modules: Map<string, Module>): boolean {
  const sources = new Set([url]);
  for (const source of sources) {
    const module = modules.get(source);
    if (!module?.exports || module.exports.has(name)) return true;
    for (const link of module.links) if (link.passesAllOn && name !== 'default') sources.add(link.url);
  }
  return false;
}

function lineOf({ offset }: Link, code: string): number | undefined {
  const lines = code.slice(0, offset).split('\n');
  return placesIn(inlineMapIn(code))(lines.length, (lines.at(-1)?.length ?? 0) + 1)?.line;
}

/** Reads the page that Vite sends in place of a file that it cannot compile. */
export function viteProblems({ status, text }: Reply, path: string): (AppProblem & { isUnwritten?: boolean })[] {
  const error = errorIn(text);
  if (!error) return [{ path, message: `The dev server answers ${status} for it.` }];
  const message = stripVTControlCharacters(error.message);
  const line = error.loc?.line;

  const specifier = /^Failed to resolve import\s"([^"]+)"/.exec(message)?.[1];
  if (specifier) return [{ path, line, ...unresolved(specifier) }];
  // The parser draws each error as a title, and then a box that starts with the place.
  const drawn = [...message.matchAll(/^\[[A-Z_]+\] (.+)\n\s*╭─\[.*:(\d+):\d+ \]/gm)];
  if (drawn.length > 0) return drawn.map(([, title = '', at]) => ({ path, line: Number(at), message: title }));
  return [{ path, line, message: message.split('\n', 3).join('\n').trim() }];
}

function errorIn(page: string): z.infer<typeof errorSchema> | undefined {
  try {
    return errorSchema.parse(JSON.parse(/const error = (.*)/.exec(page)?.[1] ?? ''));
  } catch {
    return undefined;
  }
}
