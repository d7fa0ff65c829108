// Reads what React keeps beside the page's elements. It has no public way to ask, and a page without React gives nothing.
import { all } from './elements.js';

const MAX_ROUTES = 200;
const MAX_PATH_CHARS = 500;

interface Props {
  onClick?: unknown;
  onPress?: unknown;
  children?: unknown;
  path?: unknown;
  index?: boolean;
  basename?: string;
  navigator?: { createHref?(to: { pathname: string }): string };
  router?: { routes?: unknown };
  routeContext?: { matches?: { pathnameBase?: string }[] };
}

interface Fiber {
  type: unknown;
  memoizedProps: Props | null;
  stateNode?: { current?: Fiber };
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
}

function stored<Value>(element: Element, prefix: string): Value | undefined {
  const key = Object.keys(element).find((name) => name.startsWith(prefix));
  return key ? Reflect.get(element, key) : undefined;
}

export function hasClickHandler(element: Element): boolean {
  return Boolean(stored<Props>(element, '__reactProps$')?.onClick) || element.hasAttribute('onclick');
}

/** The source of the handlers that an element has, and that the components which make it were given. */
export function handlerSource(element: Element): string {
  let source = element.getAttribute('onclick') ?? '';
  for (let fiber = stored<Fiber>(element, '__reactFiber$') ?? null; fiber; fiber = fiber.return) {
    source += String(fiber.memoizedProps?.onPress ?? fiber.memoizedProps?.onClick ?? '');
    if (typeof fiber.return?.type === 'string') break;
  }
  return source;
}

export function routes(): string[] {
  const paths = new Set<string>();
  let toHref = (pathname: string): string => pathname;

  /** Takes `<Route>` elements and route objects alike. */
  function add(given: unknown, base: string): void {
    for (const route of [given].flat(Number.POSITIVE_INFINITY) as ({ props?: Props } & Props)[]) {
      const { path, index, children } = route?.props ?? route ?? {};
      const own =
        typeof path !== 'string' ? base : path.startsWith('/') && path.startsWith(base) ? path : `${base}/${path}`;
      const plain = own
        .replace(/\/?\*$|\/:\w+\?|\?/g, '')
        .replace(/\/+/g, '/')
        .replace(/\/$/, '');
      // A route with children is a page only through its index.
      if (index || (typeof path === 'string' && !children)) paths.add(plain || '/');
      if (children) add(children, plain);
    }
  }

  function visit(first: Fiber | null | undefined, base: string): void {
    for (let fiber = first; fiber; fiber = fiber.sibling) {
      const { children, router, navigator, basename = '', routeContext } = fiber.memoizedProps ?? {};
      const { createHref } = navigator ?? {};
      if (createHref) toHref = (path) => createHref({ pathname: basename.replace(/\/$/, '') + path });
      if (router?.routes) add(router.routes, '');
      // Vite's bundler may add a number to a name.
      if (typeof fiber.type === 'function' && /^Routes\d*$/.test(fiber.type.name)) add(children, base);
      visit(fiber.child, routeContext?.matches?.at(-1)?.pathnameBase?.replace(/\/$/, '') ?? base);
    }
  }

  for (const root of all('body, body > *, body > * > *'))
    visit(stored<Fiber>(root, '__reactContainer$')?.stateNode?.current, '');
  return [...paths]
    .slice(0, MAX_ROUTES)
    .filter(({ length }) => length < MAX_PATH_CHARS)
    .map(toHref);
}
