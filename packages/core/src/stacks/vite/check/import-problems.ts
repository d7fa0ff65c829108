import { inlineMapIn, placesIn } from '../../../checks/source-maps.js';
import type { AppProblem } from '../../../ports/app-check.js';
import type { Module } from './crawl.js';
import type { Link } from './module-links.js';
import { viteProblems } from './vite-error.js';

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
