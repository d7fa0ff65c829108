// Notes what a page does besides drawing: its timers, and all that leaves no trace in its elements.
import type { HiddenState } from '../page/probe.js';
import { all, hash } from './elements.js';
import { reactState } from './react-tree.js';

/** Every console call crosses the connection that all checks share, so a loop of them would hold up the rest. */
const MAX_CONSOLE_ERRORS = 1_000;
/** Only the latest are of use, and a page may set any number. */
const MAX_TIMERS = 200;

const { setTimeout, setInterval, clearTimeout } = window;
const timers = new Map<number, { delay: number; setAt: number }>();
let refusal = '';
let effect = '';
let unroutedAddress: string | undefined;
/** Intervals from before this time do not tick. */
let heldSince = 0;
let watched: { since: number; withState: boolean; before: string; hasActed: boolean } | undefined;

export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

function nextMessage(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** Whether React Router has said that it has nothing for this address. */
export const isUnrouted = (): boolean => unroutedAddress === location.href;

/** How long until the last timer of up to `maxMs` is due. While an action is watched, only its own count. */
export function timerWait(maxMs: number): number {
  const since = watched?.since ?? 0;
  const awaited = [...timers.values()].filter(({ delay, setAt }) => delay <= maxMs && setAt >= since);
  return Math.max(0, ...awaited.map(({ delay, setAt }) => setAt + delay - performance.now()));
}

/** Chromium's own error page has no storage. */
export const storageHash = (): number =>
  location.origin === 'null' ? 0 : hash(Object.entries(localStorage).sort().join());

export function state(): HiddenState {
  const now = {
    markup: hash(document.documentElement.outerHTML),
    text: hash(document.body?.textContent),
    storage: storageHash(),
    scroll: scrollY,
    hasCanvas: document.querySelector('canvas') !== null,
    refusal,
    effect,
  };
  refusal = effect = '';
  return now;
}

export async function watch(withState: boolean): Promise<true> {
  heldSince = performance.now();
  // What the pointer's arrival or a clock's last tick changes is not the action's doing. React renders it in one message,
  // and runs its effects in the next.
  await nextTask().then(nextMessage).then(nextMessage);
  watched = { since: performance.now(), withState, before: outward(withState), hasActed: false };
  return true;
}

export function hasResponded(): boolean {
  return !watched || watched.hasActed || watched.before !== outward(watched.withState);
}

export function release(): true {
  watched = undefined;
  heldSince = 0;
  return true;
}

function outward(withState: boolean): string {
  const fields = all<HTMLInputElement>('input,select,textarea').map(({ value, checked }) => [value, checked]);
  const opened = all(':popover-open').length;
  const address = location.href.replace(/#$/, '');
  // React Native's TouchableOpacity keeps this from its fade.
  const markup = document.documentElement.outerHTML.replace(/transition-duration: [\d.]+m?s;/g, '');
  return JSON.stringify([hash(markup), fields, opened, address, scrollX, scrollY, withState && hash(reactState())]);
}

function noteAct(sentence = ''): void {
  effect ||= sentence;
  if (watched) watched.hasActed = true;
}

/** Notes each call of some methods, and then makes it, or makes `instead`. */
function spy(owner: object | undefined, names: string, sentence = '', instead?: () => unknown): void {
  const methods = (owner ?? {}) as Record<string, (...values: unknown[]) => unknown>;
  for (const name of names.split(' ')) {
    const method = instead ?? methods[name];
    if (!method) continue;
    methods[name] = function (this: unknown, ...values) {
      noteAct(sentence);
      return method.apply(this, values);
    };
  }
}

spy(window, 'print', 'It opened the print dialog.', () => {});
spy(window, 'open alert confirm prompt scroll scrollTo scrollBy clearInterval');
// One browser serves all projects, and so would its clipboard.
spy(navigator.clipboard, 'write writeText', 'It copied text.', async () => {});
spy(navigator.clipboard, 'readText', 'It read the clipboard.', async () => '');
spy(document, 'execCommand');
// Chromium on Linux cannot share, and a user's phone can.
spy(navigator, 'share', 'It opened the share sheet.', async () => {});
spy(navigator, 'vibrate');
spy(navigator.geolocation, 'getCurrentPosition watchPosition', 'It asked for the location.');
spy(navigator.mediaDevices, 'getUserMedia');
spy(window.Notification, 'requestPermission');
spy(window.speechSynthesis, 'speak', 'It spoke.');
spy(AudioScheduledSourceNode.prototype, 'start', 'It played a sound.');
spy(AudioBufferSourceNode.prototype, 'start', 'It played a sound.');
spy(HTMLMediaElement.prototype, 'play pause');
spy(Element.prototype, 'scroll scrollTo scrollBy scrollIntoView animate requestFullscreen');
spy(HTMLElement.prototype, 'click');
spy(HTMLInputElement.prototype, 'focus showPicker');
spy(HTMLTextAreaElement.prototype, 'focus');
spy(CanvasRenderingContext2D.prototype, 'fill fillRect fillText stroke strokeRect clearRect drawImage putImageData');
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) spy(prototype, 'drawArrays drawElements');
spy(URL, 'createObjectURL');
spy(Storage.prototype, 'setItem removeItem clear');
spy(window.IDBObjectStore?.prototype, 'add put delete clear');
spy(WebSocket.prototype, 'send');

// This also comes for an address such as `mailto:`, which never leaves the page.
window.navigation?.addEventListener('navigate', ({ destination }) => {
  if (!destination.url.startsWith(`${location.origin}/`)) noteAct();
});
// The browser's own message for an invalid field is not part of the page.
addEventListener(
  'invalid',
  ({ target }) => {
    refusal ||= (target as HTMLInputElement).validationMessage;
    noteAct();
  },
  true,
);
// A new tab's first request cannot be refused, and this one may change the user's data.
addEventListener(
  'submit',
  ({ target: form }) => {
    if (form instanceof HTMLFormElement && form.method === 'post' && form.target === '_blank') form.target = '_self';
  },
  true,
);
// What comes and goes again, such as a toast, is an answer too.
new MutationObserver(() => noteAct()).observe(document, { subtree: true, childList: true, characterData: true });

const { error: logError } = console;
let errorCount = 0;
for (const name of ['log', 'info', 'debug', 'trace', 'table', 'dir', 'count'] as const) console[name] = () => {};
console.error = (...values) => errorCount++ < MAX_CONSOLE_ERRORS && logError(...values);
// React Router renders nothing for an address that it does not know, and only warns.
console.warn = (message) => {
  if (typeof message === 'string' && message.startsWith('No routes matched location')) unroutedAddress = location.href;
};

window.setTimeout = (handler, delay = 0, ...rest) => {
  const id = setTimeout(handler, delay, ...rest);
  if (delay > 0) timers.set(id, { delay: Number(delay), setAt: performance.now() });
  if (timers.size > MAX_TIMERS) timers.delete(timers.keys().next().value as number);
  return id;
};
window.clearTimeout = (id = 0) => {
  timers.delete(id);
  clearTimeout(id);
};
// A clock that ticks just after a press would make a dead button look alive. A game's draws what the press has done.
window.setInterval = (handler, delay, ...rest) => {
  const setAt = performance.now();
  const isHeld = (): boolean => setAt < heldSince && !document.querySelector('canvas');
  noteAct();
  return setInterval(typeof handler === 'function' ? () => isHeld() || handler(...rest) : handler, delay);
};
