import type { DomElement, DomNode, DomWindow } from './dom.js';

declare const window: DomWindow;

/** Scrolls to an element, and describes what would take a click on it in its place, if anything would. */
export function findCover(element: DomElement): string | undefined {
  const MAX_CHARS = 80;

  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const [box = element.getBoundingClientRect()] = element.getClientRects();
  const middle = (from: number, to: number, max: number): number => (Math.max(from, 0) + Math.min(to, max)) / 2;
  const x = middle(box.left, box.right, window.innerWidth);
  const y = middle(box.top, box.bottom, window.innerHeight);
  let top = window.document.elementFromPoint(x, y);
  if (!top) return 'the edge of the screen';
  while (top.shadowRoot) {
    const inner: DomElement | null = top.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === top) break;
    top = inner;
  }

  // A styled checkbox lies under its label, and a button's text may let clicks through to the button.
  const takers: unknown[] = [element, ...(element.labels ?? []), element.closest('button,a,label,[role=button]')];
  for (let node: DomNode | null | undefined = top; node; node = node.parentNode ?? node.host) {
    if (takers.includes(node)) return undefined;
  }
  const classes = top.getAttribute('class')?.slice(0, MAX_CHARS);
  const text = top.textContent?.trim().slice(0, MAX_CHARS);
  return `<${top.localName}${classes ? ` class="${classes}"` : ''}>${text ? ` with the text "${text}"` : ''}`;
}
