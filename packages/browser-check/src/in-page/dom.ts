// The functions in this folder are sent to the page as source text, so each uses nothing from outside its own body.
// These are the parts of the DOM that they need. TypeScript's own DOM library would leak into every other package.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
  width: number;
  height: number;
}

export interface DomNode {
  nodeType: number;
  textContent: string | null;
  childNodes: Iterable<DomNode>;
  parentNode: DomNode | null;
  /** Of a shadow root. */
  host?: DomElement;
}

interface DomRoot extends DomNode {
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): Iterable<DomElement>;
  elementFromPoint(x: number, y: number): DomElement | null;
}

export interface DomElement extends DomNode {
  localName: string;
  outerHTML: string;
  shadowRoot: DomRoot | null;
  labels?: Iterable<DomElement> | null;
  validationMessage?: string;
  getAttribute(name: string): string | null;
  matches(selector: string): boolean;
  closest(selector: string): DomElement | null;
  checkVisibility(options: Record<string, boolean>): boolean;
  getBoundingClientRect(): Box;
  getClientRects(): Iterable<Box>;
  click(): void;
  scrollIntoView(options: Record<string, string>): void;
}

export interface DomWindow {
  document: DomRoot & {
    documentElement: DomElement | null;
    body: DomElement | null;
    readyState: string;
    baseURI: string;
    adoptedStyleSheets: unknown[];
    createRange(): { selectNodeContents(node: DomNode): void; getBoundingClientRect(): Box };
    getAnimations(): { playState: string; effect: { getComputedTiming(): { endTime: number } } | null }[];
  };
  innerWidth: number;
  innerHeight: number;
  scrollX: number;
  scrollY: number;
  location: { href: string; origin: string };
  navigator: { clipboard?: { writeText(text: string): Promise<void> } };
  print(): void;
  localStorage: Record<string, string>;
  console: Record<string, (...values: unknown[]) => void>;
  CSSStyleSheet: new () => { replaceSync(css: string): void };
  getComputedStyle(element: DomElement, pseudo?: string): Record<string, string>;
  addEventListener(type: string, listener: (event: { target: DomElement }) => void, capture: boolean): void;
  setTimeout(handler: unknown, delay?: number, ...rest: unknown[]): number;
  requestIdleCallback(callback: () => void): number;
  clearTimeout(id: number): void;
  /** Left by `instrument`. */
  __buildloop?: {
    timers: Map<number, { delay: number; dueAt: number }>;
    refusals: string[];
    effects: string[];
    hasIdled: boolean;
    unroutedPath?: string;
  };
}
