import type { View } from '../page/probe.js';
import { isUnrouted, storageHash, timerWait } from './activity.js';
import { all, hash, hasRoom, isDecorated, isSeen, isShown, SELF_DRAWN } from './elements.js';
import { routeError } from './react-tree.js';

/** Far more than a check opens, which leaves it a choice. */
const MAX_LINKS = 300;
const MAX_TEXT_CHARS = 2_000;
/** A title and a word such as "Loading". */
const FEW_CHARS = 60;
const BUSY =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),.animate-spin,[class*=spinner],[class*=skeleton]';
const NOT_SHOWN = 'head,script,style,template,noscript,vite-error-overlay,nextjs-portal,astro-dev-toolbar';

let isIdleSinceLook = true;

/** What the page shows now. */
export function view(maxTimerMs: number): View {
  const { links, hasContent, looksBusy, fingerprint, chars } = readPage();
  const hasIdled = isIdleSinceLook;
  isIdleSinceLook = false;
  if (hasIdled)
    requestIdleCallback(() => {
      isIdleSinceLook = true;
    });
  // After a click, Chromium runs no idle callback until it has drawn a frame.
  if (!hasIdled) requestAnimationFrame(() => {});
  const overlay = document.querySelector('vite-error-overlay')?.shadowRoot?.querySelector('.message');
  const isBare = chars < FEW_CHARS && !document.querySelector('canvas,video,input,button');
  return {
    isParsed: document.readyState !== 'loading',
    hasContent,
    looksBusy,
    isStalled: looksBusy && isBare && timerWait(Number.POSITIVE_INFINITY) === 0,
    // Expo Router's screen for such an address is known by its link.
    lacksRoute: isUnrouted() || links.has('/_sitemap') || saysNotFound(),
    routeError: routeError().slice(0, MAX_TEXT_CHARS),
    stored: storageHash(),
    isAnimating: document
      .getAnimations()
      .some(({ playState, effect }) => playState === 'running' && Number.isFinite(effect?.getComputedTiming().endTime)),
    hasIdled,
    fingerprint,
    timerWaitMs: timerWait(maxTimerMs),
    links: [...links].flatMap((href) => URL.parse(href, document.baseURI)?.href ?? []),
    overlay: overlay?.textContent?.trim().slice(0, MAX_TEXT_CHARS) ?? '',
  };
}

/** An app's own page for an address that it does not know. */
function saysNotFound(): boolean {
  const says = (heading: Element): boolean =>
    /^\s*(?:404|404\W+not found|(?:404\W+)?page not found)\W*$/i.test(heading.textContent);
  return !/404|not-?found/i.test(location.pathname + location.hash) && all('h1,h2').some(says);
}

function readPage() {
  const page = { links: new Set<string>(), hasContent: false, looksBusy: false, fingerprint: 0, chars: 0 };

  function readText(node: Text, holder: Element, isClipped: boolean): void {
    const text = node.data.trim();
    page.chars += text.length;
    page.fingerprint = (page.fingerprint * 31 + hash(text)) | 0;
    const saysBusy = /^(?:loading|please wait)\b.{0,30}$/i.test(text);
    if (!text || isClipped || (page.hasContent && !saysBusy) || !isShown(holder)) return;
    const range = document.createRange();
    range.selectNodeContents(node);
    if (!hasRoom(range.getBoundingClientRect())) return;
    page.hasContent = true;
    page.looksBusy ||= saysBusy;
  }

  /** `holder` is the nearest element above that has a box. */
  function read(element: Element, holder: Element, isClipped: boolean): void {
    if (element.matches(NOT_SHOWN)) return;
    page.fingerprint = (page.fingerprint * 31 + 1) | 0;
    const href = element.matches('a:not([download])') ? element.getAttribute('href') : null;
    if (href && href.length < MAX_TEXT_CHARS && page.links.size < MAX_LINKS) page.links.add(href);
    page.looksBusy ||= element.matches(BUSY) && isShown(element);

    // Styles are slow to read, and one thing that shows is enough.
    const style = page.hasContent ? undefined : getComputedStyle(element);
    const hasBox = style?.display !== 'contents';
    let clips = isClipped && style?.position !== 'fixed' && style?.position !== 'absolute';
    if (style && hasBox && !clips) {
      page.hasContent = isPainted(element, style);
      const { width, height } = element.getBoundingClientRect();
      const isShut = (width <= 1 && style.overflowX !== 'visible') || (height <= 1 && style.overflowY !== 'visible');
      clips = isShut && !element.matches('html,body');
    }
    for (const child of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes]) {
      if (child instanceof Text) readText(child, hasBox ? element : holder, clips);
      if (child instanceof Element) read(child, hasBox ? element : holder, clips);
    }
  }

  if (document.documentElement) read(document.documentElement, document.documentElement, false);
  return page;
}

function isPainted(element: Element, style: CSSStyleDeclaration): boolean {
  const hasText = (pseudo: string): boolean =>
    !/^(?:none|normal|"\s*")$/.test(getComputedStyle(element, pseudo).content);
  if (!isSeen(element)) return false;
  if (element.matches(SELF_DRAWN) || style.backgroundImage.includes('url(')) return true;
  if (hasText('::before') || hasText('::after')) return true;
  const { width, height } = element.getBoundingClientRect();
  // A colour or a gradient over the whole screen is a background, whichever element has it.
  const isBackground = element.matches('html,body') || (width >= innerWidth - 1 && height >= innerHeight - 1);
  return !isBackground && isDecorated(style);
}
