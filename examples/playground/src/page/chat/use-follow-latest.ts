import { useEffect } from 'react';
import { type StickToBottomInstance, useStickToBottom } from 'use-stick-to-bottom';

/** Keeps the conversation scrolled to its end, until the user scrolls away. */
export function useFollowLatest(): StickToBottomInstance {
  const following = useStickToBottom({ initial: 'instant', resize: 'instant' });
  const { scrollRef, scrollToBottom } = following;

  // The library watches only the content, but a growing composer shrinks the pane and would cover a card's buttons.
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollToBottom({ animation: 'instant', preserveScrollPosition: true }));
    observer.observe(scrollRef.current as HTMLElement);
    return () => observer.disconnect();
  }, [scrollRef, scrollToBottom]);

  return following;
}
