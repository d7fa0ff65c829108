// Runs in each page behind the proxy. When the page that frames it asks, it lets the user pick an element, by pointer or keyboard.
// Only the host's own origins may frame a preview, so that page is trusted.
import type { PickReport, PickRequest } from '@buildloop/core/client';
import { sourcesOf } from './frame-sources.js';

const LIMITS = { chars: 500, usedAt: 5 };
const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'dblclick',
  'auxclick',
  'touchstart',
  'touchend',
];
const STEPS: Record<string, number> = { Tab: 1, ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const OUTLINE =
  'all:initial;position:fixed;pointer-events:none;z-index:2147483647;box-sizing:border-box;border:2px solid #4f4ad6;border-radius:3px;background:#4f4ad61a;box-shadow:0 0 0 1px #fff';

/** After a pick, the rest of its click must not reach the app either. */
let phase: 'idle' | 'picking' | 'picked' = 'idle';
let host = '';
let pointed: Element | undefined;
let outline: HTMLElement | undefined;
let cursor: CSSStyleSheet | undefined;

export function offerPicking(pageNow: () => string): void {
  if (parent === window) return;
  addEventListener('message', (event: MessageEvent<PickRequest | undefined>) => {
    if (event.source !== parent || !`${event.data?.type}`.startsWith('buildloop:')) return;
    host = event.origin;
    enter(event.data?.type === 'buildloop:pick' ? 'picking' : 'idle');
  });
  addEventListener('pointermove', ({ target }) => phase === 'picking' && point(target as Element), true);
  for (const type of POINTER_EVENTS)
    addEventListener(type, (event) => onPointer(event, pageNow), { capture: true, passive: false });
  addEventListener('keydown', (event) => onKey(event, pageNow), true);
  parent.postMessage({ type: 'buildloop:can_pick' } satisfies PickReport, '*');
}

function tell(report: PickReport): void {
  parent.postMessage(report, host);
}

function enter(next: typeof phase): void {
  phase = next;
  document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== cursor);
  if (next !== 'picked') point(undefined);
  if (next !== 'picking') return;
  cursor = new CSSStyleSheet();
  cursor.replaceSync('* { cursor: crosshair !important; }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, cursor];
}

function cancel(): void {
  enter('idle');
  tell({ type: 'buildloop:pick_cancelled' });
}

function onPointer(event: Event, pageNow: () => string): void {
  if (phase === 'picked' && event.type === 'pointerdown') cancel();
  if (phase === 'idle' || !event.isTrusted) return;
  event.stopImmediatePropagation();
  // A finger must still be able to scroll.
  if (event.type !== 'touchstart') event.preventDefault();
  // A disabled button gets no click.
  if (phase !== 'picking' || event.type !== 'pointerup') return;
  point(event.target as Element);
  pick(pageNow(), event as PointerEvent);
}

function onKey(event: KeyboardEvent, pageNow: () => string): void {
  if (phase === 'picked' && !event.repeat) cancel();
  if (phase === 'idle') return;
  event.stopImmediatePropagation();
  event.preventDefault();
  const step = (STEPS[event.key] ?? 0) * (event.shiftKey ? -1 : 1);
  if (event.key === 'Escape') cancel();
  else if (event.key === 'Enter' && phase === 'picking') pick(pageNow());
  else if (step !== 0) {
    const all = [...document.body.querySelectorAll('*')].filter(isWorthPicking);
    const now = pointed ? all.indexOf(pointed) : -1;
    point(all.at(now < 0 ? Math.min(step, 0) : (now + step) % all.length));
    pointed?.scrollIntoView({ block: 'nearest' });
  }
}

function isWorthPicking(element: Element): boolean {
  const hasContent =
    element.matches('a, button, input, select, textarea, img, video, canvas') || textsOf(element).length > 0;
  return hasContent && element.getBoundingClientRect().width > 1;
}

function textsOf(element: Element): Text[] {
  return [...element.childNodes].filter((node): node is Text => node instanceof Text && node.data.trim() !== '');
}

function point(target: Element | undefined): void {
  const element = target instanceof SVGElement ? (target.ownerSVGElement ?? target) : target;
  if (element === pointed) return;
  pointed = element;
  outline?.remove();
  if (!element) return;
  const own = Object.assign(document.createElement('div'), { popover: 'manual' });
  own.style.cssText = OUTLINE;
  outline = document.documentElement.appendChild(own);
  // Above the app's own dialogs too.
  own.showPopover();
  const follow = (): void => {
    const { x, y, width, height } = element.getBoundingClientRect();
    Object.assign(own.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    if (own.isConnected) requestAnimationFrame(follow);
  };
  follow();
}

function pick(page: string, at?: PointerEvent): void {
  if (!pointed) return;
  const [own, ...usedAt] = sourcesOf(pointed);
  const { x, y, width, height } = pointed.getBoundingClientRect();
  // biome-ignore lint/performance/useDomNodeTextContent: the user means what shows, with a space between its blocks.
  const text = (pointed instanceof HTMLElement ? pointed.innerText : '').replace(/\s+/g, ' ').trim();
  const texts = textsOf(pointed);
  enter('picked');
  tell({
    type: 'buildloop:picked',
    selection: {
      ...own,
      tag: pointed.localName,
      text: text.slice(0, LIMITS.chars),
      page: page.slice(0, LIMITS.chars),
      usedAt: usedAt.slice(0, LIMITS.usedAt),
    },
    box: { x, y, width, height },
    words: (texts.find((node) => at && isUnder(node, at)) ?? texts[0])?.data,
    fontSize: Number.parseFloat(getComputedStyle(pointed).fontSize),
  });
}

function isUnder(node: Text, { clientX: x, clientY: y }: PointerEvent): boolean {
  const range = new Range();
  range.selectNode(node);
  return [...range.getClientRects()].some(
    ({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom,
  );
}
