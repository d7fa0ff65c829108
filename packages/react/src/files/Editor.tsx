import { historyField } from '@codemirror/commands';
import { EditorState, type StateEffect, Transaction } from '@codemirror/state';
import { EditorView, placeholder as placeholderText } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useOpenProject } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { editorSetup } from './editor-setup.js';
import { followEnd } from './follow-end.js';

interface Props {
  path: string;
  text: string;
  placeholder?: string;
  /** Without it the text is the model's, as it is being typed: read-only, and only ever growing. */
  onChange?(text: string): void;
}

/** What is kept of a file while another is shown: its undo history, its cursor and its scroll. */
interface Kept {
  state: unknown;
  scroll?: StateEffect<unknown>;
}

const KEPT_FIELDS = { history: historyField };
const MAX_KEPT_FILES = 30;

export function Editor({ path, text, placeholder = '', onChange }: Props): ReactNode {
  const label = useWords().contentsOf(path);
  const editors = useOpenProject().editors as Map<string, Kept>;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const isGrowing = !onChange;
  const textNow = useEffectEvent(() => text);
  const changed = useEffectEvent((state: EditorState) => onChange?.(state.doc.toString()));

  useEffect(() => {
    const doc = textNow();
    const kept = isGrowing ? undefined : editors.get(path);
    let scroll = isGrowing ? EditorView.scrollIntoView(doc.length) : kept?.scroll;
    const extensions = [
      editorSetup(path, label),
      placeholderText(placeholder),
      isGrowing ? [EditorState.readOnly.of(true), followEnd()] : [],
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote))) changed(state);
      }),
    ];
    const state = kept
      ? EditorState.fromJSON(kept.state, { extensions }, KEPT_FIELDS)
      : EditorState.create({ doc, extensions });
    const view = new EditorView({ parent: parent.current as HTMLElement, state, scrollTo: scroll });
    // By the time of the cleanup the editor has left the page, and has no scroll to ask for.
    view.scrollDOM.addEventListener('scroll', () => {
      scroll = view.scrollSnapshot();
    });
    editor.current = view;
    return () => {
      if (!isGrowing) {
        editors.delete(path);
        editors.set(path, { state: view.state.toJSON(KEPT_FIELDS), scroll });
        for (const oldest of [...editors.keys()].slice(0, -MAX_KEPT_FILES)) editors.delete(oldest);
      }
      view.destroy();
    };
  }, [path, label, placeholder, isGrowing, editors]);

  useEffect(() => {
    if (editor.current) (isGrowing ? append : replace)(editor.current, text);
  }, [text, isGrowing]);

  return <div ref={parent} className="bl-editor" />;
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
