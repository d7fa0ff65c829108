import type { Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';

/** How near its end the user must scroll the text for it to be followed again. */
const AT_END_PX = 24;
const TAKING_OVER = ['wheel', 'touchmove', 'pointerdown', 'keydown'];

/**
 * Keeps the end of a growing text in view, until the user takes over. The scroll position cannot tell that, since it
 * also lags behind a burst of lines.
 */
export function followEnd(): Extension {
  let isFollowing = true;
  return [
    ViewPlugin.define(({ scrollDOM }) => {
      for (const type of TAKING_OVER)
        scrollDOM.addEventListener(
          type,
          () => {
            isFollowing = false;
          },
          { passive: true },
        );
      scrollDOM.addEventListener('scrollend', () => {
        isFollowing ||= scrollDOM.scrollHeight - scrollDOM.scrollTop - scrollDOM.clientHeight < AT_END_PX;
      });
      return {};
    }),
    // In a transaction of its own, since CodeMirror clips a scroll target to the text as it was before the change.
    EditorView.updateListener.of(({ docChanged, view, state: { doc } }) => {
      if (!docChanged || !isFollowing) return;
      // The start of the last line, so that a long one does not drag the view sideways.
      view.dispatch({ effects: EditorView.scrollIntoView(doc.line(doc.lines).from, { yMargin: 40 }) });
    }),
  ];
}
