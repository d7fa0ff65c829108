import { useEffect } from 'react';
import { type StickToBottomInstance, useStickToBottom } from 'use-stick-to-bottom';

/** Keeps the conversation scrolled to its end, until the user scrolls away. */
export function useFollowLatest(): StickToBottomInstance {
  const following = useStickToBottom({ initial: 'instant', resize: 'instant' });
  const { scrollRef, state } = following;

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
