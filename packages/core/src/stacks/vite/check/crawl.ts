import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { type Fetcher, fetchText, type Reply } from '../../../checks/fetch-text.js';
import { appFolderOf } from '../../../checks/source-files.js';
import type { WorkspacePreview } from '../../../ports/workspace.js';
import { BuildloopError } from '../../../protocol/errors.js';
import { linksOf, type ModuleLinks } from './module-links.js';

/** A large app has a few hundred. */
const MAX_MODULES = 5_000;
const AT_ONCE = 8;
const MAX_KNOWN_PACKAGES = 200;

/** A package's address holds its version, so its exports are read once for each server. An icon set is megabytes. */
const knownPackages = new WeakMap<WorkspacePreview, Map<string, Module>>();

export interface Module extends ModuleLinks {
  /** Absent for a package, and for what a plugin makes up. */
  path?: string;
  /** The text of a package is not kept. */
  reply: Reply;
}

/** Fetches modules as a browser would, and follows the imports of the project's own. `base` is the path that the app is under. */
export class Crawl {
  readonly modules: Map<string, Module> = new Map();
  private readonly fetcher: Fetcher;
  private readonly base: string;

  constructor(fetcher: Fetcher, base: string) {
    this.fetcher = fetcher;
    this.base = base;
  }

  async from(roots: string[]): Promise<void> {
    const waiting = new Set(roots.filter((url) => !this.modules.has(url) && !this.isVitesOwn(url)));
    const queue = [...waiting];
    while (queue.length > 0) {
      if (waiting.size > MAX_MODULES)
        throw new BuildloopError('too_large', `The app has more than ${MAX_MODULES} modules, so it cannot be checked.`);
      const batch = queue.splice(0, AT_ONCE).map(async (url) => [url, await this.load(url)] as const);
      for (const [url, module] of await Promise.all(batch)) {
        this.modules.set(url, module);
        for (const link of module.links) {
          if (waiting.has(link.url) || this.modules.has(link.url) || this.isVitesOwn(link.url)) continue;
          waiting.add(link.url);
          queue.push(link.url);
        }
      }
    }
  }

  urlOf(path: string): string {
    return this.base + posix.relative(appFolderOf(this.fetcher), path).split('/').map(encodeURIComponent).join('/');
  }

  pathOf(url: string): string | undefined {
    const path = decodePath(url.split('?')[0] ?? '').slice(this.base.length);
    return url.startsWith(this.base) && !/^@|(?:^|\/)node_modules\//.test(path)
      ? posix.join(appFolderOf(this.fetcher), path)
      : undefined;
  }

  private isVitesOwn(url: string): boolean {
    return url.startsWith(`${this.base}@vite/`) || url.startsWith(`${this.base}@react-refresh`);
  }

  private async load(url: string): Promise<Module> {
    const { preview } = this.fetcher.workspace;
    const packages = knownPackages.get(preview) ?? new Map<string, Module>();
    knownPackages.set(preview, packages);
    const known = packages.get(url);
    if (known) return known;

    const path = this.pathOf(url);
    const reply = await fetchText(this.fetcher, url);
    // What the lexer cannot read is left for the browser to judge.
    const found: ModuleLinks = isScript(reply)
      ? await linksOf(reply.text, url).catch(() => ({ links: [] }))
      : { links: [] };
    if (path !== undefined) return { ...found, path, reply };

    const exports = found.links.some(({ passesAllOn }) => passesAllOn) ? undefined : found.exports;
    // A piece of a string keeps the whole in memory, and a copy does not.
    const module = {
      links: [],
      exports: structuredClone(exports),
      reply: isScript(reply) ? { ...reply, text: '' } : reply,
    };
    if (packages.size >= MAX_KNOWN_PACKAGES) packages.clear();
    if (isScript(reply) && /[?&]v=\w/.test(url)) packages.set(url, module);
    return module;
  }
}

function isScript({ status, type }: Reply): boolean {
  return status === 200 && type.endsWith('/javascript');
}
