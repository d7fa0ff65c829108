import type { DomWindow } from './dom.js';

declare const window: DomWindow;

/** Presses the first link that has no address and whose name is not in `pressed`, and gives that name. */
export function pressLink(pressed: string[]): string | undefined {
  const MAX_NAME_CHARS = 200;

  for (const link of window.document.querySelectorAll('[role=link]:not([href])')) {
    const name = (link.getAttribute('aria-label') ?? link.textContent ?? '').slice(0, MAX_NAME_CHARS);
    if (pressed.includes(name) || !link.checkVisibility({})) continue;
    link.click();
    return name;
  }
  return undefined;
}
