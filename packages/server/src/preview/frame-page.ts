// Runs in each page behind the proxy. It reloads the page once its dev server is back, since no client knows how to wake
// a project, and it reports what the app throws, and each page that has loaded with no error.
import { markOwnHeaders } from './frame-headers.js';
import { offerPicking } from './frame-picker.js';
import { ERRORS_PATH, POLL_MS, REPORT_LIMITS, STATUS_PATH } from './paths.js';

/** Vite throws false errors while it bundles a new dependency, and reloads the page before this is over. */
const REPORT_DELAY_MS = 2_500;
/** An error that keeps coming is reported again after this long, since a change of the files clears the record. */
const REPEAT_AFTER_MS = 15_000;
/** The top of a stack names the app's own code, and the rest is the framework. */
const STACK_LINES = 5;
/** A script's query is noise: Vite changes it at each update, and Metro's fills most of a stack's line. */
const QUERIES = /\?[^\s:?]*(?=:\d+:\d+)|\?[tv]=\w+/g;

const CAUGHT_BY_BOUNDARY = /^(?:The above error occurred in |React Router caught the following error)/;

// An app that hydrates its whole document must find only its own elements.
document.currentScript?.remove();
markOwnHeaders();
offerPicking(pageNow);
// The app may replace fetch, or set a <base> or a referrer policy that hides the origin.
const { fetch } = window;
const post = (path: string, init?: RequestInit): Promise<Response> =>
  fetch(location.origin + path, { method: 'POST', referrerPolicy: 'same-origin', ...init });

let state: keyof typeof POLL_MS = 'ready';
let server: string | undefined;
let timer: number | undefined;
let isLost = false;
let isPolling = false;
let isDoubted = false;
let wasUsed = false;
let failedToLoad = false;
/** The page that last threw, in this document. */
let thrownAt: string | undefined;

async function poll(): Promise<void> {
  clearTimeout(timer);
  if (isPolling || document.hidden) return;
  isPolling = true;
  const wasLost = isLost;
  const flags = [wasUsed && 'used', (isLost || isDoubted) && 'check'].filter(Boolean).join('&');
  wasUsed = isDoubted = false;
  try {
    const answer = await post(`${STATUS_PATH}?${flags}`);
    if (answer.status === 404) return;
    const status: { state: typeof state; server?: string } = await answer.json();
    state = status.state;
    if (state === 'ready' && wasLost) location.reload();
    server ??= status.server;
    isLost ||= state !== 'ready' || status.server !== server;
  } catch {
    state = 'failed';
  }
  isPolling = false;
  timer = setTimeout(poll, state === 'ready' && !wasLost && (isLost || isDoubted) ? 0 : POLL_MS[state]);
}

function doubt(): void {
  isDoubted = true;
  if (state === 'ready') void poll();
}

function noteUse({ isTrusted }: Event): void {
  if (!isTrusted || wasUsed) return;
  wasUsed = true;
  if (state === 'asleep') void poll();
}

window.WebSocket = new Proxy(WebSocket, {
  construct(target, args, kind) {
    const socket: WebSocket = Reflect.construct(target, args, kind);
    if (new URL(socket.url).host !== location.host) return socket;
    let wasOpen = false;
    socket.addEventListener('open', () => {
      wasOpen = true;
    });
    // A Vite that a host's own command has started stamps no revision, and leaves a page that failed to load blank.
    // And only a fresh load can show that an update has cured a page that threw.
    socket.addEventListener('message', ({ data }) => {
      const isForUpdates = socket.protocol === 'vite-hmr' || new URL(socket.url).pathname === '/hot';
      if (!isForUpdates || !(failedToLoad || thrownAt)) return;
      const { type, body } = JSON.parse(data);
      if (type === 'update' && !body?.isInitialUpdate) location.reload();
    });
    socket.addEventListener('close', ({ wasClean }) => {
      // An app's own socket may be refused, or closed in good order, while all is well.
      isLost ||= wasOpen && !wasClean;
      doubt();
    });
    return socket;
  },
});

addEventListener('error', ({ target }) => target instanceof HTMLScriptElement && doubt(), true);
addEventListener('error', () => {
  failedToLoad ||= document.readyState !== 'complete';
});
for (const type of ['pointerdown', 'pointermove', 'keydown', 'wheel'])
  addEventListener(type, noteUse, { capture: true, passive: true });
document.addEventListener('visibilitychange', poll);
void poll();

/** A report that is still waiting goes with the page. */
const waiting = new Set<string>();
const sent = new Set<string>();
let isLeaving = false;

function describe(thrown: unknown): string {
  const stack = (thrown as Error | null)?.stack;
  if (typeof stack !== 'string') return typeof thrown === 'object' ? JSON.stringify(thrown) : String(thrown);
  const title = String(thrown);
  const frames = stack.replace(title, '').split('\n');
  return [title, ...frames.filter((line) => line.trim()).slice(0, STACK_LINES)].join('\n');
}

function report(prefix: string, thrown: unknown): void {
  try {
    const whole = (prefix + describe(thrown)).replaceAll(location.origin, '').replace(QUERIES, '');
    const text = whole.slice(0, REPORT_LIMITS.chars);
    if (/-extension:\/\/|^ResizeObserver loop/.test(text)) return;
    thrownAt = pageNow();
    if (sent.has(text) || waiting.size >= REPORT_LIMITS.messages) return;
    if (waiting.size === 0) setTimeout(send, REPORT_DELAY_MS);
    waiting.add(text);
  } catch {
    // What cannot be put in words is not reported.
  }
}

function send(): void {
  const messages = [...waiting];
  waiting.clear();
  // A page that has lost its server fails for that reason.
  if (isLost || isLeaving) return;
  for (const text of messages) {
    sent.add(text);
    setTimeout(() => sent.delete(text), REPEAT_AFTER_MS);
  }
  void postReport(messages, thrownAt);
}

function postReport(messages: string[], page?: string): Promise<unknown> {
  const body = JSON.stringify({ messages, page });
  return post(ERRORS_PATH, { headers: { 'content-type': 'application/json' }, body }).catch(() => {});
}

function showsText(): boolean {
  return [...(document.body?.childNodes ?? [])].some(
    (node) => !/^(?:SCRIPT|NOSCRIPT|STYLE|#comment)$/.test(node.nodeName) && node.textContent?.trim(),
  );
}

function pageNow(): string {
  return (location.pathname + (/^#!?\/[^?]*/.exec(location.hash)?.[0] ?? '')).slice(0, REPORT_LIMITS.chars);
}

// A page is clean once it has been shown for as long as an error would have waited. That holds for an app's own routes too.
const clean = new Set<string>();
const loadedAt = pageNow();
let shown = { page: '', since: 0 };
setInterval(() => {
  const page = document.readyState === 'complete' ? pageNow() : '';
  if (page !== shown.page) shown = { page, since: Date.now() };
  if (clean.has(page)) return;
  const hasContent = document.body?.querySelector('img,svg,canvas,video,input') || showsText();
  const isSound = page && hasContent && !thrownAt && !failedToLoad && !isLost && !isLeaving;
  if (!isSound || Date.now() - shown.since < REPORT_DELAY_MS) return;
  // The address that it was loaded at may have led straight here.
  for (const each of new Set([loadedAt, page])) if (!clean.has(each)) void postReport([], each);
  clean.add(loadedAt).add(page);
}, POLL_MS.starting);

// The old page lives on until the new one arrives, which can take a while.
addEventListener('beforeunload', () => {
  isLeaving = true;
  setTimeout(() => {
    isLeaving = false;
  }, REPORT_DELAY_MS);
});
addEventListener('error', ({ error, message }) => message !== 'Script error.' && report('', error ?? message));
addEventListener('unhandledrejection', ({ reason }) => report('Unhandled rejection: ', reason));
// React only logs what an error boundary has caught, though the user is left with its apology.
const { error: logError } = console;
console.error = (...values) => {
  if (values.some((value) => typeof value === 'string' && CAUGHT_BY_BOUNDARY.test(value)))
    report('', values.find((value) => value instanceof Error) ?? values[1]);
  logError(...values);
};
