import type { Box, DomElement, DomNode, DomWindow } from './dom.js';

declare const window: DomWindow;

export interface View {
  /** Whether the document has been read to its end. */
  isParsed: boolean;
  hasContent: boolean;
  /** Whether it shows a spinner or the like. */
  looksBusy: boolean;
  /** Whether that is about all that it shows, and no timer is due to change it. */
  isStalled: boolean;
  /** Whether its router has said that it has nothing for this address. */
  lacksRoute: boolean;
  hasStoredData: boolean;
  /** Whether an animation that will end is running. */
  isAnimating: boolean;
  /** Whether its thread has been free at some time since the last look. */
  hasIdled: boolean;
  /** Changes with the page's elements and text. */
  fingerprint: number;
  /** Until the last timer that is worth waiting for. */
  timerWaitMs: number;
  links: string[];
  /** What Vite's error overlay says. */
  overlay: string;
}

/** What the page shows now. Timers set for longer than `maxTimerMs` are ignored. */
export function inspect(maxTimerMs: number): View {
  /** Far more than a check opens, which leaves it a choice. */
  const MAX_LINKS = 300;
  const MAX_TEXT_CHARS = 2_000;
  /** A title and a word such as "Loading". */
  const FEW_CHARS = 60;
  const TEXT_NODE = 3;
  const ELEMENT_NODE = 1;
  const SELF_DRAWN = 'img,svg,canvas,video,audio,iframe,embed,object,input,textarea,select,button,progress,meter';
  const BUSY =
    '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),.animate-spin,[class*=spinner],[class*=skeleton]';
  const NOT_SHOWN = 'head,script,style,template,noscript,vite-error-overlay';

  const { document } = window;
  const links = new Set<string>();
  let hasContent = false;
  let looksBusy = false;
  let fingerprint = 0;
  let chars = 0;

  // Text for screen readers is kept in a box of one pixel, or off the page.
  const hasRoom = (box: Box): boolean =>
    box.width > 1 && box.height > 1 && box.right + window.scrollX > 0 && box.bottom + window.scrollY > 0;
  const isShown = (element: DomElement): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isColoured = (colour = ''): boolean => !/^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

  function isPainted(element: DomElement, style: Record<string, string>): boolean {
    const box = element.getBoundingClientRect();
    const hasOwnText = (pseudo: string): boolean =>
      !/^(?:none|normal|"\s*")$/.test(window.getComputedStyle(element, pseudo).content ?? 'none');
    if (!hasRoom(box) || !isShown(element)) return false;
    if (element.matches(SELF_DRAWN) || style.backgroundImage?.includes('url(')) return true;
    if (hasOwnText('::before') || hasOwnText('::after')) return true;
    if (element.matches('html,body')) return false;
    // A colour or a gradient over the whole screen is a background, whichever element has it.
    if (box.width >= window.innerWidth - 1 && box.height >= window.innerHeight - 1) return false;
    if (style.backgroundImage !== 'none') return true;
    return isColoured(style.backgroundColor) || style.boxShadow !== 'none' || /[1-9]/.test(style.borderWidth ?? '');
  }

  function readText(node: DomNode, holder: DomElement, isClipped: boolean): void {
    const text = node.textContent?.trim() ?? '';
    chars += text.length;
    for (let index = 0; index < text.length; index++) fingerprint = (fingerprint * 31 + text.charCodeAt(index)) | 0;
    const saysBusy = /^(?:loading|please wait)\b.{0,30}$/i.test(text);
    if (!text || isClipped || (hasContent && !saysBusy) || !isShown(holder)) return;
    const range = document.createRange();
    range.selectNodeContents(node);
    if (!hasRoom(range.getBoundingClientRect())) return;
    hasContent = true;
    looksBusy ||= saysBusy;
  }

  /** `holder` is the nearest element above that has a box. */
  function read(element: DomElement, holder: DomElement, isClipped: boolean): void {
    if (element.matches(NOT_SHOWN)) return;
    fingerprint = (fingerprint * 31 + 1) | 0;
    const href = element.matches('a:not([download])') ? element.getAttribute('href') : null;
    if (href && href.length < MAX_TEXT_CHARS && links.size < MAX_LINKS) links.add(href);
    looksBusy ||= element.matches(BUSY) && isShown(element);

    // Styles are slow to read, and one thing that shows is enough.
    const style = hasContent ? undefined : window.getComputedStyle(element);
    const hasBox = style?.display !== 'contents';
    let clips = isClipped && style?.position !== 'fixed' && style?.position !== 'absolute';
    if (style && hasBox && !clips) {
      hasContent = isPainted(element, style);
      const { width, height } = element.getBoundingClientRect();
      const isShut = (width <= 1 && style.overflowX !== 'visible') || (height <= 1 && style.overflowY !== 'visible');
      clips = isShut && !element.matches('html,body');
    }
    for (const child of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes]) {
      if (child.nodeType === TEXT_NODE) readText(child, hasBox ? element : holder, clips);
      if (child.nodeType === ELEMENT_NODE) read(child as DomElement, hasBox ? element : holder, clips);
    }
  }

  if (document.documentElement) read(document.documentElement, document.documentElement, false);
  const probe = window.__buildloop;
  const hasIdled = probe?.hasIdled ?? true;
  if (probe?.hasIdled) {
    probe.hasIdled = false;
    window.requestIdleCallback(() => {
      probe.hasIdled = true;
    });
  }
  const timers = [...(probe?.timers.values() ?? [])].filter(({ delay }) => delay <= maxTimerMs);
  const overlay = document.querySelector('vite-error-overlay')?.shadowRoot?.querySelector('.message');
  return {
    isParsed: document.readyState !== 'loading',
    hasContent,
    looksBusy,
    isStalled:
      looksBusy &&
      chars < FEW_CHARS &&
      !document.querySelector('canvas,video,input,button') &&
      [...(probe?.timers.values() ?? [])].every(({ dueAt }) => dueAt < performance.now()),
    // Expo Router's screen for such an address is known by its link.
    lacksRoute: probe?.unroutedPath === window.location.href || links.has('/_sitemap'),
    hasStoredData: window.location.origin !== 'null' && Object.keys(window.localStorage).length > 0,
    isAnimating: document
      .getAnimations()
      .some(({ playState, effect }) => playState === 'running' && Number.isFinite(effect?.getComputedTiming().endTime)),
    hasIdled,
    fingerprint,
    timerWaitMs: Math.max(0, ...timers.map(({ dueAt }) => dueAt - performance.now())),
    links: [...links].flatMap((href) =>
      URL.canParse(href, document.baseURI) ? [new URL(href, document.baseURI).href] : [],
    ),
    overlay: overlay?.textContent?.trim().slice(0, MAX_TEXT_CHARS) ?? '',
  };
}
