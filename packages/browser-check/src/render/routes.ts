import { clip } from '../text.js';

/** A last segment such as `report.pdf`. A version or a name with a dot in it is still a route. */
const FILE =
  /\.(?:pdf|zip|gz|csv|json|xml|rss|txt|md|ics|vcf|docx?|xlsx?|pptx?|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|wav|ogg|apk|dmg|exe)$/i;
const HASH_ROUTE = /^#!?\//;
const PARAMETER = /\/:\w/;
/** Linked pages such as `/items/1` and `/items/2` run the same code on other data. */
const MAX_OF_A_SHAPE = 5;
/** Each verdict stores these. */
const MAX_NAMED = 50;
const MAX_PATH_CHARS = 200;

export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + hash;
}

/** What is known of an app's routes, and which of them have been shown. */
export class Routes {
  private readonly origin: string;
  private readonly linked = new Set<string>();
  /** By a router or by files. One with `:name` in it has no address of its own. */
  private readonly listed = new Set<string>();
  private readonly tried = new Set<string>();
  private readonly shown = new Set<string>();

  constructor(origin: string) {
    this.origin = origin;
  }

  addLinks(links: string[]): void {
    for (const route of links.flatMap((link) => this.routeOf(link) ?? [])) this.linked.add(route);
  }

  addListed(paths: string[], base: string): void {
    const links = paths.filter((path) => URL.canParse(path, base)).map((path) => new URL(path, base).href);
    for (const route of links.flatMap((link) => this.routeOf(link) ?? [])) this.listed.add(route);
  }

  /** Notes a page that was shown, and gives whether it is the first of its shape. */
  markShown(url: string): boolean {
    const route = this.routeOf(url);
    const isNew = this.isNew(url);
    if (route) this.shown.add(route);
    return isNew;
  }

  /** Whether a link leads to a kind of page that has not been shown. */
  isNew(link: string): boolean {
    const route = this.routeOf(link);
    return route !== undefined && ![...this.shown].some((each) => shapeOf(each) === shapeOf(route));
  }

  /** Whether a link will be opened by its address. */
  isWaiting(link: string): boolean {
    const route = this.routeOf(link) ?? '';
    return this.linked.has(route) && !this.tried.has(route);
  }

  /** In the order found, but `/settings` before a second `/items/:id`, so that a long list does not use up the check. */
  take(url?: string): { url: string; isLinked: boolean } | undefined {
    const waiting = [...this.linked, ...this.listed].filter(
      (route) => !this.tried.has(route) && !PARAMETER.test(route),
    );
    const alike = (route: string): number => [...this.tried].filter((each) => shapeOf(each) === shapeOf(route)).length;
    const isDue = (route: string): boolean => alike(route) < MAX_OF_A_SHAPE || this.listed.has(route);
    const next = url ?? waiting.find((route) => alike(route) === 0) ?? waiting.find(isDue);
    if (next) this.tried.add(this.routeOf(next) ?? next);
    return next ? { url: next, isLinked: next === url || this.linked.has(next) } : undefined;
  }

  summary(): { opened: string[]; notReached: string[] } {
    const opened = [...this.shown].map(pathOf);
    const wasShown = (route: string): boolean => {
      const parts = partsOf(route);
      const fits = (other: string[]): boolean =>
        other.length === parts.length && parts.every((part, index) => part.startsWith(':') || part === other[index]);
      return [...this.shown].map(partsOf).some(fits);
    };
    const left = [...this.listed, ...[...this.linked].filter((route) => this.isNew(route))].filter(
      (route) => !wasShown(route),
    );
    const bounded = (paths: string[]): string[] =>
      [...new Set(paths)].slice(0, MAX_NAMED).map((path) => clip(path, MAX_PATH_CHARS));
    return { opened: bounded(opened), notReached: bounded(left.map(pathOf)) };
  }

  private routeOf(link: string): string | undefined {
    if (!link.startsWith(`${this.origin}/`) && link !== this.origin) return undefined;
    const { pathname, search, hash } = new URL(link);
    if (FILE.test(pathname)) return undefined;
    const isRoute = HASH_ROUTE.test(hash) && hash.replace(HASH_ROUTE, '') !== '';
    return this.origin + pathname + search + (isRoute ? hash : '');
  }
}

function partsOf(route: string): string[] {
  return pathOf(route)
    .replace(/\?[^#]*/g, '')
    .split(/[/#!]+/)
    .filter(Boolean);
}

/** The same for routes that differ only in a query, or in what follows their first segment. */
export function shapeOf(route: string): string {
  const [first = '', ...rest] = partsOf(route);
  return `${first.replace(/\d+/g, '0')}/${rest.length}`;
}
