import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, placeholder as placeholderText } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { editorSetup } from './editor-setup.js';
import { followEnd } from './follow-end.js';

interface Props {
  path: string;
  text: string;
  placeholder?: string;
  /** Without it the text is the model's, as it is being typed: read-only, and only ever growing. */
  onChange?(text: string): void;
}

export function Editor({ path, text, placeholder = '', onChange }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const isGrowing = !onChange;
  const textNow = useEffectEvent(() => text);
  const changed = useEffectEvent((state: EditorState) => onChange?.(state.doc.toString()));

  useEffect(() => {
    const doc = textNow();
    const view = new EditorView({
      parent: parent.current as HTMLElement,
      doc,
      scrollTo: isGrowing ? EditorView.scrollIntoView(doc.length) : undefined,
      extensions: [
        editorSetup(path),
        placeholderText(placeholder),
        isGrowing ? [EditorState.readOnly.of(true), followEnd()] : [],
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote))) changed(state);
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [path, placeholder, isGrowing]);

  useEffect(() => {
    if (editor.current) (isGrowing ? append : replace)(editor.current, text);
  }, [text, isGrowing]);

  return <div ref={parent} className="editor min-h-0 flex-1" />;
}

const FROM_OUTSIDE = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];

/** Only the new end is inserted, so only that is parsed and drawn. */
function append(view: EditorView, text: string): void {
  const from = view.state.doc.length;
  if (text.length > from) view.dispatch({ changes: { from, insert: text.slice(from) }, annotations: FROM_OUTSIDE });
}

/** The start that is the same is left alone, and with it the cursor and the scroll, if they are there. */
function replace(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  let from = 0;
  while (shown[from] === text[from]) from++;
  view.dispatch({ changes: { from, to: shown.length, insert: text.slice(from) }, annotations: FROM_OUTSIDE });
}
