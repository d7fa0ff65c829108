/** A last segment such as `report.pdf`. A version or a name with a dot in it is still a route. */
const FILE =
  /\.(?:pdf|zip|gz|csv|json|xml|rss|txt|md|ics|vcf|docx?|xlsx?|pptx?|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|wav|ogg|apk|dmg|exe)$/i;
const HASH_ROUTE = /^#!?\//;

export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + hash;
}

/** The routes of an app that are still to be opened. */
export class Routes {
  private readonly origin: string;
  private readonly waiting = new Set<string>();
  private readonly opened = new Set<string>();
  private readonly openedShapes = new Set<string>();

  constructor(origin: string) {
    this.origin = origin;
  }

  add(links: string[]): void {
    for (const route of links.map((link) => this.routeOf(link))) {
      if (route && !this.opened.has(route)) this.waiting.add(route);
    }
  }

  markOpened(url: string): void {
    const route = this.routeOf(url);
    if (!route) return;
    this.waiting.delete(route);
    this.opened.add(route);
    this.openedShapes.add(shapeOf(route));
  }

  /** In the order found, but `/settings` before a second `/items/:id`, so that a long list does not use up the check. */
  next(): string | undefined {
    const waiting = [...this.waiting];
    return waiting.find((route) => !this.openedShapes.has(shapeOf(route))) ?? waiting[0];
  }

  private routeOf(link: string): string | undefined {
    if (!link.startsWith(`${this.origin}/`) || !URL.canParse(link)) return undefined;
    const { pathname, search, hash } = new URL(link);
    if (FILE.test(pathname)) return undefined;
    const isRoute = HASH_ROUTE.test(hash) && hash.replace(HASH_ROUTE, '') !== '';
    return this.origin + pathname + search + (isRoute ? hash : '');
  }
}

/** The same for routes that differ only in a query, or in what follows their first segment. */
function shapeOf(route: string): string {
  const [first = '', ...rest] = pathOf(route)
    .replace(/\?[^#]*/g, '')
    .split(/[/#!]+/)
    .filter(Boolean);
  return `${first.replace(/\d+/g, '0')}/${rest.length}`;
}
