// Reads what React keeps beside the page's elements. It has no public way to ask, and a page without React gives nothing.
import { all } from './elements.js';

const MAX_ROUTES = 200;
const MAX_PATH_CHARS = 500;
/** A router is near the root. */
const MAX_ROUTER_DEPTH = 30;
/** React Native's own components keep whether they are pressed or focused. */
const KEEPS_POINTER_STATE = /^(?:Pressable|Touchable)/;

interface Props {
  onClick?: unknown;
  onPress?: unknown;
  onLongPress?: unknown;
  onPointerDown?: unknown;
  onMouseDown?: unknown;
  children?: unknown;
  path?: unknown;
  index?: boolean;
  basename?: string;
  navigator?: { createHref?(to: { pathname: string }): string };
  router?: { routes?: unknown; state?: { errors?: Record<string, unknown> | null } };
  routeContext?: { matches?: { pathnameBase?: string }[] };
}

interface Hook {
  queue?: unknown;
  memoizedState?: unknown;
  next?: Hook | null;
}

interface Fiber {
  type: unknown;
  memoizedProps: Props | null;
  memoizedState: Hook | null;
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

/** Whether it is there to be dragged or held, and not to be clicked. */
export function awaitsGesture(element: Element): boolean {
  const own = stored<Props>(element, '__reactProps$');
  if (!own?.onClick) return Boolean(own?.onPointerDown ?? own?.onMouseDown ?? element.closest('[draggable=true]'));
  return propsOf(element).some(({ onLongPress }) => onLongPress) && !propsOf(element).some(({ onPress }) => onPress);
}

/** The source of the handlers that an element has, and that the components which make it were given. */
export function handlerSource(element: Element): string {
  const sources = propsOf(element).map(({ onPress, onClick }) => String(onPress ?? onClick ?? ''));
  return (element.getAttribute('onclick') ?? '') + sources.join('');
}

function propsOf(element: Element): Props[] {
  const found: Props[] = [];
  for (let fiber = stored<Fiber>(element, '__reactFiber$') ?? null; fiber; fiber = fiber.return) {
    found.push(fiber.memoizedProps ?? {});
    if (typeof fiber.return?.type === 'string') break;
  }
  return found;
}

function roots(): Fiber[] {
  return all('body, body > *, body > * > *').flatMap(
    (root) => stored<Fiber>(root, '__reactContainer$')?.stateNode?.current ?? [],
  );
}

export function routeError(): string {
  for (let fiber = roots()[0] ?? null, depth = 0; fiber && depth < MAX_ROUTER_DEPTH; fiber = fiber.child, depth++) {
    // A thrown response, such as a 404, is the app's own answer.
    const thrown = Object.values(fiber.memoizedProps?.router?.state?.errors ?? {}).find(
      (each) => each instanceof Error,
    );
    if (thrown) return String(thrown);
  }
  return '';
}

/** The values of all components' states, two levels deep. */
export function reactState(): string {
  const plain = (value: unknown): unknown => (Object(value) === value ? '' : String(value));
  const values: unknown[] = [];
  const visit = (first: Fiber | null): void => {
    for (let fiber = first; fiber; fiber = fiber.sibling) {
      const isOwn = typeof fiber.type === 'function' && !KEEPS_POINTER_STATE.test(fiber.type.name);
      for (let hook = isOwn ? fiber.memoizedState : null; hook; hook = hook.next ?? null) {
        const { queue, memoizedState: value } = hook;
        if (queue) values.push(plain(value), Object.values(value ?? {}).map(plain));
      }
      visit(fiber.child);
    }
  };
  roots().forEach(visit);
  return values.join();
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

  for (const root of roots()) visit(root, '');
  return [...paths]
    .slice(0, MAX_ROUTES)
    .filter(({ length }) => length < MAX_PATH_CHARS)
    .map(toHref);
}
