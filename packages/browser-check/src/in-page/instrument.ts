import type { DomWindow } from './dom.js';

declare const window: DomWindow;

/** Runs before the page's own scripts. */
export function instrument(): void {
  /** Every console call crosses the connection that all checks share, so a loop of them would hold up the rest. */
  const MAX_CONSOLE_ERRORS = 1_000;
  /** Only the latest are of use, and a page may set any number. */
  const MAX_TIMERS = 200;

  const { console, setTimeout, clearTimeout, document } = window;
  const { error } = console;
  let errorCount = 0;
  for (const name of ['log', 'info', 'debug', 'trace', 'table', 'dir', 'count']) console[name] = () => {};
  console.error = (...values) => {
    if (errorCount++ < MAX_CONSOLE_ERRORS) error?.(...values);
  };

  const timers = new Map<number, { delay: number; dueAt: number }>();
  const refusals: string[] = [];
  const effects: string[] = [];
  const probe: NonNullable<DomWindow['__buildloop']> = { timers, refusals, effects, hasIdled: true };
  Object.defineProperty(window, '__buildloop', { value: probe });
  // React Router renders nothing for an address that it does not know, and only warns.
  console.warn = (message) => {
    if (typeof message === 'string' && message.startsWith('No routes matched location'))
      probe.unroutedPath = window.location.href;
  };

  // These leave no trace in the page.
  window.print = () => void effects.push('It opened the print dialog.');
  const { clipboard } = window.navigator;
  const writeText = clipboard?.writeText.bind(clipboard);
  if (clipboard && writeText)
    clipboard.writeText = (text) => writeText(text).then(() => void effects.push('It copied text.'));

  window.setTimeout = (handler, delay, ...rest) => {
    const id = setTimeout(handler, delay, ...rest);
    const ms = Number(delay);
    if (ms > 0) timers.set(id, { delay: ms, dueAt: performance.now() + ms });
    if (timers.size > MAX_TIMERS) timers.delete(timers.keys().next().value as number);
    return id;
  };
  window.clearTimeout = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };

  // The browser's own message for an invalid field is not part of the page.
  window.addEventListener('invalid', ({ target }) => refusals.push(target.validationMessage ?? ''), true);

  // A dev server's error screens are no part of the app, and would cover it. Vite's may show an error that has since
  // been fixed, and Expo's a mere warning or a blocked request.
  const sheet = new window.CSSStyleSheet();
  sheet.replaceSync('vite-error-overlay, body > :is(#error-overlay, #error-toast):empty { display: none !important }');
  document.adoptedStyleSheets.push(sheet);
}
