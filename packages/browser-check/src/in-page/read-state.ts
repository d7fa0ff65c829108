import type { DomWindow } from './dom.js';

declare const window: DomWindow;

/** What an action can change without the accessibility tree showing it. Each number is a hash. */
export interface HiddenState {
  markup: number;
  storage: number;
  scroll: number;
  hasCanvas: boolean;
  /** Why the browser refused a form, if it has since the last reading. */
  refusal: string;
  /** What it has done outside the page since the last reading. */
  effect: string;
}

export function readState(): HiddenState {
  const { document } = window;
  const hash = (text = ''): number => {
    let sum = 0;
    for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) | 0;
    return sum;
  };
  return {
    markup: hash(document.documentElement?.outerHTML),
    storage: hash(JSON.stringify(Object.entries(window.localStorage).sort())),
    scroll: window.scrollY,
    hasCanvas: document.querySelector('canvas') !== null,
    refusal: window.__buildloop?.refusals.splice(0)[0] ?? '',
    effect: window.__buildloop?.effects.splice(0)[0] ?? '',
  };
}
