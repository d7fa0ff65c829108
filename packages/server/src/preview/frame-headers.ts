// Runs in each page behind the proxy. A load balancer may add the host's own `Authorization` or the like to any request,
// so the proxy passes on such a header only when it is marked as the page's.
import { PAGES_HEADER } from './paths.js';

/** These pass as they are, and the browser itself acts on them. */
const PLAIN = /^(?:accept|content-|if-|range$|cache-control$|pragma$|last-event-id$|x-buildloop-)/i;

const isOwn = (url: string | URL): boolean => new URL(url, document.baseURI).origin === location.origin;

export function markOwnHeaders(): void {
  const { fetch } = window;
  window.fetch = async (input, init) => {
    const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : {}));
    const own = [...headers].filter(([name]) => !PLAIN.test(name));
    if (own.length === 0 || !isOwn(input instanceof Request ? input.url : input)) return fetch(input, init);
    const request = new Request(input, init);
    for (const [name, value] of own) {
      request.headers.delete(name);
      request.headers.set(PAGES_HEADER + name, value);
    }
    return fetch(request);
  };

  const toOwn = new WeakMap<XMLHttpRequest, boolean>();
  const { prototype } = XMLHttpRequest;
  const { open, setRequestHeader } = prototype;
  prototype.open = function (this: XMLHttpRequest, ...given: [string, string | URL]) {
    Reflect.apply(open, this, given);
    toOwn.set(this, isOwn(given[1]));
  };
  prototype.setRequestHeader = function (name, value) {
    setRequestHeader.call(this, toOwn.get(this) && !PLAIN.test(name) ? PAGES_HEADER + name : name, value);
  };
}
