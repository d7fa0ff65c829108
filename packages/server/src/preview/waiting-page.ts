import { POLL_MS, STATUS_PATH } from './paths.js';
import type { Downtime } from './tracked-preview.js';

const WORDS = {
  starting: ['Starting the preview', 'Your app will appear here in a moment.'],
  asleep: ['The preview is asleep', 'Nobody had used it for a while. Your work is saved.'],
  failed: ['The preview could not start', 'Your work is saved. The app will appear here as soon as it runs again.'],
} as const;

const STYLE = `
:root { color-scheme: light dark; --page: #fafafa; --text: #18181b; --muted: #5f5f6b; --line: #e0e0e5; --accent: #4f46e5; --warn: #b45309; }
@media (prefers-color-scheme: dark) {
  :root { --page: #111113; --text: #f4f4f5; --muted: #a1a1aa; --line: #303036; --accent: #8b93f8; --warn: #fbbf24; }
}
body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 21rem; padding: 24px; text-align: center; }
h1 { margin: 16px 0 6px; font-size: 19px; font-weight: 600; letter-spacing: -0.01em; }
p { margin: 0; color: var(--muted); text-wrap: balance; }
svg { width: 44px; height: 44px; fill: none; stroke-width: 1.75; stroke-linecap: round; stroke-linejoin: round; }
g { display: none; }
.starting #starting, .asleep #asleep, .failed #failed { display: inline; }
#starting { stroke: var(--accent); transform-origin: center; animation: turn 0.9s linear infinite; }
#starting circle { stroke: var(--line); }
#asleep { stroke: var(--accent); }
#failed { stroke: var(--warn); }
button { margin-top: 20px; padding: 9px 18px; border: 1px solid var(--text); border-radius: 8px; background: var(--text); color: var(--page); font: inherit; font-weight: 500; font-variant-numeric: tabular-nums; cursor: pointer; }
button:disabled { border-color: var(--line); background: none; color: var(--muted); cursor: default; }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.starting button { display: none; }
@keyframes turn { to { transform: rotate(1turn); } }
@media (prefers-reduced-motion: reduce) { #starting { animation-duration: 4s; } }`;

const ICONS = `<svg viewBox="0 0 24 24" aria-hidden="true">
<g id="starting"><circle cx="12" cy="12" r="9"/><path d="M12 3a9 9 0 0 1 9 9"/></g>
<g id="asleep"><path d="M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5Z"/></g>
<g id="failed"><circle cx="12" cy="12" r="9"/><path d="M12 7.5v5.5M12 16.4v.1"/></g>
</svg>`;

/** Someone who waits for a start is using the project. After a failure, only the button starts it again. */
const SCRIPT = `
const words = ${JSON.stringify(WORDS)};
const pollMs = ${JSON.stringify(POLL_MS)};
const [heading, detail, button] = ["h1", "p", "button"].map((name) => document.querySelector(name));
let state, retryAt, timer, isPolling = false;

function show(status) {
  state = document.body.className = status.state;
  retryAt = Date.now() + (status.retryInMs ?? 0);
  if (heading.textContent !== words[state][0]) [heading.textContent, detail.textContent] = words[state];
  document.title = words[state][0];
  showButton();
}

function showButton() {
  const seconds = Math.ceil((retryAt - Date.now()) / 1000);
  button.disabled = seconds > 0;
  button.textContent = state === "asleep" ? "Wake it" : seconds > 0 ? "Try again in " + seconds + " s" : "Try again";
}

async function poll() {
  clearTimeout(timer);
  if (isPolling || document.hidden) return;
  isPolling = true;
  try {
    const asked = state;
    const answer = await fetch("${STATUS_PATH}?check" + (state === "starting" ? "&used" : ""), { method: "POST" });
    const status = answer.status === 404 ? undefined : await answer.json();
    if (!status || status.state === "ready") return location.reload();
    if (state === asked) show(status);
  } catch {}
  isPolling = false;
  timer = setTimeout(poll, pollMs[state]);
}

button.onclick = () => {
  show({ state: "starting" });
  poll();
};
document.addEventListener("visibilitychange", poll);
setInterval(showButton, 250);
show(downtime);
timer = setTimeout(poll, pollMs[state]);`;

/** The page in place of an app that is down. It turns into the app, at the same address, when that is up. */
export function waitingPage(downtime: Downtime): string {
  const [heading, detail] = WORDS[downtime.state];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${heading}</title>
<style>${STYLE}</style>
</head>
<body class="${downtime.state}">
<main>
${ICONS}
<div role="status"><h1>${heading}</h1><p>${detail}</p></div>
<button type="button"></button>
</main>
<script type="module">const downtime = ${JSON.stringify(downtime)};${SCRIPT}</script>
</body>
</html>
`;
}
