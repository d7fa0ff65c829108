const MAX_DESCRIBED_CHARS = 80;
const MAX_PARTS = 10;

/** What shows something with no text of its own. */
export const SELF_DRAWN = 'img,svg,canvas,video,audio,iframe,embed,object,input,textarea,select,button,progress,meter';

export function hash(text = ''): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) | 0;
  return sum;
}

export const all = <Found extends Element = HTMLElement>(selector: string, root: ParentNode = document): Found[] => [
  ...root.querySelectorAll<Found>(selector),
];

/** Text for screen readers is kept in a box of one pixel, or off the page. */
export const hasRoom = (box: DOMRect): boolean =>
  box.width > 1 && box.height > 1 && box.right + scrollX > 0 && box.bottom + scrollY > 0;

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

export const isSeen = (element: Element): boolean => hasRoom(element.getBoundingClientRect()) && isShown(element);

/** Whether a user who scrolls would see it: it is not faded out, cut off by a box around it, or in a drawer off the screen. */
export function canBeSeen(given: Element): boolean {
  const [element = given] = isSeen(given) ? [] : ((given as HTMLInputElement).labels ?? []);
  let box = element.getBoundingClientRect();
  let isLoose = false;
  for (let each: Element | null = element; each && each !== document.body; each = each.parentElement) {
    const { overflowX, overflowY, position, transform } = getComputedStyle(each);
    const around = each.getBoundingClientRect();
    // A box that is placed absolutely is not cut off by those inside the one that it is placed in.
    if (isLoose && position === 'static' && transform === 'none') continue;
    const isOutside = (overflow: string, from: number, to: number): boolean =>
      /hidden|clip/.test(overflow) && to - from < 1;
    const isCut =
      isOutside(overflowX, Math.max(box.left, around.left), Math.min(box.right, around.right)) ||
      isOutside(overflowY, Math.max(box.top, around.top), Math.min(box.bottom, around.bottom));
    if (isCut && !/auto|scroll/.test(overflowX + overflowY)) return false;
    if (/auto|scroll/.test(overflowX + overflowY)) box = around;
    if (position === 'fixed')
      return isShown(element) && box.left < innerWidth && box.right > 0 && box.top < innerHeight && box.bottom > 0;
    isLoose = position === 'absolute';
  }
  return isShown(element) && hasRoom(box);
}

export const hasOwnText = (element: Element): boolean =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== '');

/** Whether its box has a colour, a picture, a shadow or a border. */
export function isDecorated({
  backgroundImage,
  backgroundColor,
  boxShadow,
  borderWidth,
}: CSSStyleDeclaration): boolean {
  const isColoured = !/^rgba\(.*, 0\)$|\/ 0\)$/.test(backgroundColor);
  return backgroundImage !== 'none' || isColoured || boxShadow !== 'none' || /[1-9]/.test(borderWidth);
}

/** An icon font's glyphs mean nothing to a reader. */
export const tidy = (text?: string | null): string =>
  (text ?? '')
    .slice(0, 500)
    .replace(/\p{Co}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_DESCRIBED_CHARS)
    .toWellFormed();

/** With a space between the texts of its parts, and without the options of a list in it. */
export function textOf(element: Element): string {
  const parts = [...element.childNodes].slice(0, MAX_PARTS).map((node) => {
    if (node instanceof Element) return node.matches('select,textarea,svg,style') ? '' : ` ${textOf(node)} `;
    return node instanceof Text ? node.data : '';
  });
  return parts.join('');
}

export function describe(element: Element): string {
  const [classes, text] = [tidy(element.getAttribute('class')), tidy(element.textContent)];
  return `<${element.localName}${classes ? ` class="${classes}"` : ''}>${text ? ` with the text "${text}"` : ''}`;
}

/** The middle of the part of it that is on the screen. */
export function middleOf(element: Element): { x: number; y: number } {
  const [box = element.getBoundingClientRect()] = element.getClientRects();
  const middle = (from: number, to: number, max: number): number => (Math.max(from, 0) + Math.min(to, max)) / 2;
  return { x: middle(box.left, box.right, innerWidth), y: middle(box.top, box.bottom, innerHeight) };
}

/** Scrolls to an element if need be, and describes what would take a click on it in its place, if anything would. */
export function findCover(element: Element): string | undefined {
  if (!coverOf(element)) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return coverOf(element);
}

function coverOf(element: Element): string | undefined {
  const { x, y } = middleOf(element);
  let top = document.elementFromPoint(x, y);
  if (!top) return 'the edge of the screen';
  while (top.shadowRoot) {
    const inner: Element | null = top.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === top) break;
    top = inner;
  }

  // A styled checkbox lies under its label, and a button's text may let clicks through to the button.
  const labels = (element as HTMLInputElement).labels ?? [];
  const takers: unknown[] = [element, ...labels, element.closest('button,a,label,[role=button]')];
  for (let node: Node | null | undefined = top; node; node = node.parentNode ?? (node as ShadowRoot).host) {
    if (takers.includes(node)) return undefined;
  }
  return describe(top);
}
