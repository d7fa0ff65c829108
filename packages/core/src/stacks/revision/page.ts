// Runs in each page of a preview. Hot updates reach only a page that has run its code and holds its socket open. Any
// other page, one that is loading, has failed or has lost its server, goes by the revision.
import { RAN_MODULES, REVISION_PATH, REVISION_PREFIX } from './revision.js';

const POLL_MS = 1_000;

const shown = document.currentScript?.dataset.revision;
// An app that hydrates its whole document must find only its own elements.
document.currentScript?.remove();
// The app may replace it.
const { fetch } = window;
const page = { hasRun: false, hasFailed: false, isConnected: false };
let timer: number | undefined;
// A service worker may answer each reload with the same old page. This is read before the app can clear it.
let reloadedFor = withStorage((storage) => storage.getItem(REVISION_PATH));

async function check(): Promise<void> {
  if (!page.hasRun) return;
  const takesUpdates = page.isConnected && !page.hasFailed;
  const current = await fetch(location.origin + REVISION_PATH, { cache: 'no-store' })
    .then((reply) => reply.text())
    .catch(() => '');
  clearTimeout(timer);
  if (current === shown && takesUpdates && page.isConnected) return;
  timer = setTimeout(check, POLL_MS);
  if (current === shown || !current.startsWith(REVISION_PREFIX) || reloadedFor === shown + current) return;
  reloadedFor = shown + current;
  withStorage((storage) => storage.setItem(REVISION_PATH, shown + current));
  location.reload();
}

/** A frame may be denied it. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

// Vite drops an update for a module that the page has asked for and not run, as a lazy one that is loading or has failed.
const ran = new Set<string>();
const askedAt = new Map<string, number>();
const droppedAt = new Map<string, number>();
Object.assign(window, { [RAN_MODULES]: ran });
const pathOf = (url: string): string => new URL(url, location.origin).pathname;

function reloadIfDropped(): void {
  if (![...droppedAt].some(([path, time]) => (askedAt.get(path) ?? time) < time)) return;
  page.hasFailed = true;
  void check();
}

function noteUpdates({ data }: MessageEvent): void {
  const { updates = [] } = JSON.parse(data) as { updates?: { type: string; path: string }[] };
  const run = new Set([...ran].map(pathOf));
  for (const { type, path } of updates)
    if (type === 'js-update' && !run.has(pathOf(path))) droppedAt.set(pathOf(path), performance.now());
  reloadIfDropped();
}

new PerformanceObserver((list) => {
  for (const { name, startTime } of list.getEntries()) askedAt.set(pathOf(name), startTime);
  reloadIfDropped();
}).observe({ type: 'resource', buffered: true });

window.WebSocket = new Proxy(WebSocket, {
  construct(target, args: [string, string?], kind) {
    const socket: WebSocket = Reflect.construct(target, args, kind);
    const isForUpdates = args[1] === 'vite-hmr' || socket.url === `${location.origin.replace('http', 'ws')}/hot`;
    if (!isForUpdates) return socket;
    if (args[1] === 'vite-hmr') socket.addEventListener('message', noteUpdates);
    socket.addEventListener('open', () => {
      page.isConnected = true;
      void check();
    });
    socket.addEventListener('close', () => {
      page.isConnected = false;
      // Not at once, since a server that is closing may still answer, and would then not serve the reload.
      clearTimeout(timer);
      timer = setTimeout(check, POLL_MS);
    });
    return socket;
  },
});

const noteError = ({ target }: Event): void => {
  const isOwnScript = target instanceof HTMLScriptElement && target.src.startsWith(location.origin);
  page.hasFailed ||= !page.hasRun && (target === window || isOwnScript);
};
addEventListener('error', noteError, true);
addEventListener('DOMContentLoaded', () => {
  page.hasRun = true;
  void check();
});
