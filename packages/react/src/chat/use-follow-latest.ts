import { useEffect, useRef } from 'react';
import { type StickToBottomInstance, useStickToBottom } from 'use-stick-to-bottom';

/** Keeps the conversation scrolled to its end, until the user scrolls away. */
export function useFollowLatest(): StickToBottomInstance {
  const isHeld = useRef(false);
  const following = useStickToBottom({
    initial: 'instant',
    resize: 'instant',
    targetScrollTop: (end, { scrollElement }) => (isHeld.current ? scrollElement.scrollTop : end),
  });
  const { scrollRef, state, scrollToBottom } = following;

  // A control that scrolled away between the press and the release would lose its click.
  useEffect(() => {
    const listening = new AbortController();
    const hold = ({ target }: Event): void => {
      isHeld.current = state.isAtBottom && (target as Element).closest('a, button') !== null;
    };
    const release = (): void => {
      if (!isHeld.current) return;
      isHeld.current = false;
      // The library keeps its target until the next frame.
      requestAnimationFrame(() => scrollToBottom({ animation: 'instant', preserveScrollPosition: true }));
    };
    const options = { signal: listening.signal, capture: true };
    scrollRef.current?.addEventListener('pointerdown', hold, options);
    for (const type of ['pointerup', 'pointercancel', 'contextmenu']) document.addEventListener(type, release, options);
    return () => listening.abort();
  }, [scrollRef, state, scrollToBottom]);

  // The library watches only the content, but the composer and the banner resize the pane. A shorter one would cover a
  // card's buttons, and a taller one scrolls up by itself, which the library would take for the user's doing.
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      if (state.isAtBottom) state.scrollTop = state.targetScrollTop;
    });
    observer.observe(scrollRef.current as HTMLElement);
    return () => observer.disconnect();
  }, [scrollRef, state]);

  return following;
}
