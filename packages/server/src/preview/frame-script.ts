import { REPORT_LIMITS } from './error-reports.js';
import { ERRORS_PATH, STATUS_PATH } from './paths.js';

/** How often a visible page asks after its preview, by the last answer. */
export const POLL_MS = { ready: 5_000, starting: 500, asleep: 3_000, failed: 3_000 } as const;
/** Vite throws false errors while it bundles a new dependency, and reloads the page before this is over. */
const REPORT_DELAY_MS = 2_500;
/** An error that keeps coming is reported again after this long, since a change of the files clears the record. */
const REPEAT_AFTER_MS = 15_000;
/** The top of a stack names the app's own code, and the rest is the framework. */
const STACK_LINES = 5;

/**
 * Reloads the page once its dev server is back. Vite's client would do that from a SharedWorker, which never gets
 * through from a cross-site frame, and no client knows how to wake a project.
 */
const RECOVER = `
const pollMs = ${JSON.stringify(POLL_MS)};
let state = "ready", server, timer, isPolling = false, isDoubted = false, wasUsed = false, failedToLoad = false;

async function poll() {
  clearTimeout(timer);
  if (isPolling || document.hidden) return;
  isPolling = true;
  const wasLost = isLost;
  const flags = [wasUsed && "used", (isLost || isDoubted) && "check"].filter(Boolean).join("&");
  wasUsed = isDoubted = false;
  try {
    const answer = await post("${STATUS_PATH}?" + flags);
    if (answer.status === 404) return;
    const status = await answer.json();
    state = status.state;
    if (state === "ready" && wasLost) location.reload();
    server ??= status.server;
    isLost ||= state !== "ready" || status.server !== server;
  } catch {
    state = "failed";
  }
  isPolling = false;
  timer = setTimeout(poll, state === "ready" && !wasLost && (isLost || isDoubted) ? 0 : pollMs[state]);
}

function doubt() {
  isDoubted = true;
  if (state === "ready") poll();
}

function noteUse({ isTrusted }) {
  if (!isTrusted || wasUsed) return;
  wasUsed = true;
  if (state === "asleep") poll();
}

window.WebSocket = new Proxy(WebSocket, {
  construct(...args) {
    const socket = Reflect.construct(...args);
    if (new URL(socket.url).host !== location.host) return socket;
    let wasOpen = false;
    socket.addEventListener("open", () => (wasOpen = true));
    // Vite updates only modules that have run, so it would leave a page that threw while loading blank after its repair.
    socket.addEventListener("message", ({ data }) => {
      if (failedToLoad && socket.protocol === "vite-hmr" && JSON.parse(data).type === "update") location.reload();
    });
    socket.addEventListener("close", ({ wasClean }) => {
      // An app's own socket may be refused, or closed in good order, while all is well.
      isLost ||= wasOpen && !wasClean;
      doubt();
    });
    return socket;
  },
});

addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && doubt(), true);
addEventListener("error", () => void (failedToLoad ||= document.readyState !== "complete"));
for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(type, noteUse, { capture: true, passive: true });
document.addEventListener("visibilitychange", poll);
poll();`;

/** Reports what the app throws. A report that is still waiting goes with the page. */
const REPORT = `
const waiting = new Set();
const sent = new Set();
// A script's query is noise: Vite changes it at each update, and Metro's fills most of a stack's line.
const queries = /\\?[^\\s:?]*(?=:\\d+:\\d+)|\\?[tv]=\\w+/g;

function describe(thrown) {
  if (typeof thrown?.stack !== "string") return typeof thrown === "object" ? JSON.stringify(thrown) : String(thrown);
  const title = String(thrown);
  const frames = thrown.stack.replace(title, "").split("\\n").filter((line) => line.trim());
  return [title, ...frames.slice(0, ${STACK_LINES})].join("\\n");
}

function report(prefix, thrown) {
  try {
    const text = (prefix + describe(thrown)).replaceAll(location.origin, "").replace(queries, "").slice(0, ${REPORT_LIMITS.chars});
    if (sent.has(text) || waiting.size >= ${REPORT_LIMITS.messages} || /-extension:\\/\\//.test(text)) return;
    if (waiting.size === 0) setTimeout(send, ${REPORT_DELAY_MS});
    waiting.add(text);
  } catch {}
}

function send() {
  const messages = [...waiting];
  waiting.clear();
  // A page that has lost its server fails for that reason.
  if (isLost || isLeaving) return;
  for (const text of messages) {
    sent.add(text);
    setTimeout(() => sent.delete(text), ${REPEAT_AFTER_MS});
  }
  post("${ERRORS_PATH}", { headers: { "content-type": "application/json" }, body: JSON.stringify({ messages }) }).catch(() => {});
}

let isLeaving = false;
// The old page lives on until the new one arrives, which can take a while.
addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => (isLeaving = false), ${REPORT_DELAY_MS});
});
addEventListener("error", ({ error, message }) => message !== "Script error." && report("", error ?? message));
addEventListener("unhandledrejection", ({ reason }) => report("Unhandled rejection: ", reason));`;

/** The script in each of an app's pages. It is text, so that no bundler can rewrite it. */
export const FRAME_SCRIPT: string = `(() => {
// An app that hydrates its whole document must find only its own elements.
document.currentScript?.remove();
// The app may replace fetch, or set a <base> or a referrer policy that hides the origin.
const { fetch } = window;
const post = (path, init) => fetch(location.origin + path, { method: "POST", referrerPolicy: "same-origin", ...init });
let isLost = false;
${RECOVER}
${REPORT}
})();
`;
