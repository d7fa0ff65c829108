// Finds what is wrong with a page that has loaded and thrown nothing.
import type { Classes } from '../page/probe.js';
import { all, describe, hasOwnText, isDecorated, isSeen, isShown, SELF_DRAWN } from './elements.js';

const BARS = 'header,nav,footer,[role=banner],[role=navigation],[role=tablist],[role=contentinfo]';
/** A bar is no higher. A header that is, such as a landing page's, is content. */
const MAX_BAR_PX = 160;
const MAX_LISTED = 20;
const MAX_CHARS = 200;
const UTILITY =
  /^(?:\S+:)?-?(?:(?:flex|grid|hidden|rounded|shadow|border)$|(?:[pm][xytblr]?|[wh]|m(?:in|ax)-[wh]|size|gap|space-[xy]|bg|text|font|leading|tracking|border|ring|rounded|shadow|flex|grid-cols|items|justify|from|via|to)-[\w[(])/;
const PADDING = /^p-[1-9]\d*$/;

export function brokenImages(): string[] {
  const broken = all<HTMLImageElement>('img').filter(
    (image) => image.complete && image.naturalWidth === 0 && image.getAttribute('src') && isShown(image),
  );
  return [...new Set(broken.map(({ src }) => src.slice(0, MAX_CHARS)))].slice(0, MAX_LISTED);
}

export function isHollow(): boolean {
  const bars = all('body *').filter(isBar);
  // React Navigation draws a header's ground as a box of its own, behind the title.
  const topBarEnd = Math.max(
    0,
    ...bars
      .map((bar) => bar.getBoundingClientRect())
      .map(({ top, height, bottom }) => (top <= 1 && height <= MAX_BAR_PX ? bottom : 0)),
  );
  const isContent = (element: HTMLElement): boolean => {
    const isInTopBar = topBarEnd > 0 && element.getBoundingClientRect().bottom <= topBarEnd;
    if (isInTopBar || bars.some((bar) => bar.contains(element)) || !isSeen(element)) return false;
    if (hasOwnText(element) || element.matches(SELF_DRAWN) || element.shadowRoot) return true;
    const style = getComputedStyle(element);
    const isShape = element.offsetWidth < innerWidth - 1 && !element.matches('main') && isDecorated(style);
    return isShape || style.backgroundImage.includes('url(');
  };
  // An empty `<main>` says where the content should be, whatever the header is made of.
  const main = document.querySelector('main');
  const isAboveMain = (element: HTMLElement): boolean =>
    main !== null && !main.contains(element) && element.getBoundingClientRect().bottom + scrollY <= MAX_BAR_PX;
  const hasFrame = bars.length > 0 || main !== null;
  return hasFrame && !hasOwnText(document.body) && all('body *').every((each) => isAboveMain(each) || !isContent(each));
}

function isBar(element: HTMLElement): boolean {
  const { top, width, height } = element.getBoundingClientRect();
  if (height <= 1 || !element.matches(`div,aside,${BARS}`)) return false;
  if (height > MAX_BAR_PX) return element.matches('nav,aside') && width < innerWidth / 3 && isShown(element);
  const liesAcrossTop = top + scrollY <= 1 && width >= innerWidth - 20 && !element.querySelector('input,main');
  return (element.matches(BARS) || (liesAcrossTop && isDecorated(getComputedStyle(element)))) && isShown(element);
}

export function classes(): Classes {
  const known = new Set<string>();
  const read = (rules: Iterable<CSSRule>): void => {
    for (const rule of rules) {
      const { selectorText = '', cssRules, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>;
      for (const [name] of selectorText.matchAll(/\.(?:\\[\da-f]{1,6} ?|\\.|[^\s.,:>+~()[\]#*\\])+/gi)) known.add(name);
      read(cssRules ?? rulesOf(styleSheet));
    }
  };
  read([...document.styleSheets, ...document.adoptedStyleSheets].flatMap(rulesOf));

  // Drawings and charts name their parts for no rule.
  const elements = all('body [class]').filter((element) => element instanceof HTMLElement);
  const used = [...new Set(elements.flatMap(({ classList }) => [...classList]))].filter(
    ({ length }) => length < MAX_CHARS,
  );
  const tally = (names: string[]): Classes['all'] => ({
    used: names.length,
    unknown: names.filter((name) => !known.has(`.${CSS.escape(name)}`)).slice(0, 10 * MAX_LISTED),
  });
  const padded = elements.filter(({ classList }) => [...classList].some((name) => PADDING.test(name)));
  const isOverridden = padded.every(
    (each) => getComputedStyle(each).padding === '0px' && !/\bp-0\b/.test(each.className),
  );
  return {
    all: tally(used),
    utilities: tally(used.filter((name) => UTILITY.test(name))),
    overridden: isOverridden
      ? used.filter((name) => PADDING.test(name) && known.has(`.${name}`)).slice(0, MAX_LISTED)
      : [],
  };
}

/** A sheet from another origin cannot be read. */
function rulesOf(sheet?: CSSStyleSheet | null): CSSRule[] {
  try {
    return [...(sheet?.cssRules ?? [])];
  } catch {
    return [];
  }
}

export function overflow(evenIfCut: boolean): string {
  const { clientWidth, scrollWidth } = document.documentElement;
  const scrolls = scrollWidth > clientWidth + 1;
  const rightOf = (element: Element): number => Math.round(element.getBoundingClientRect().right + scrollX);
  const isKeptIn = (element: HTMLElement): boolean => {
    for (let around = element.parentElement; around && around !== document.body; around = around.parentElement) {
      const { overflowX } = getComputedStyle(around);
      const isCutOnPurpose = overflowX !== 'visible' && (scrolls || around.offsetWidth < clientWidth * 0.75);
      if (overflowX === 'auto' || overflowX === 'scroll' || isCutOnPurpose) return true;
    }
    return false;
  };
  const isReadable = (element: Element): boolean =>
    (hasOwnText(element) || element.matches('button,input')) && element.getBoundingClientRect().left < clientWidth;
  const [widest] = all(scrolls || evenIfCut ? 'body *' : ':not(*)')
    .filter(
      (each) => rightOf(each) > clientWidth + 1 && (scrolls || isReadable(each)) && isSeen(each) && !isKeptIn(each),
    )
    .sort((a, b) => rightOf(b) - rightOf(a));
  if (widest) return `${describe(widest)} reaches to ${rightOf(widest)} px`;
  return scrolls ? `its text reaches to ${scrollWidth} px` : '';
}
