import { indentWithTab } from '@codemirror/commands';
import { css } from '@codemirror/lang-css';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { markdown } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], color: 'light-dark(#b4237a, #f590c6)' },
  { tag: [tags.string, tags.regexp, tags.monospace], color: 'light-dark(#1a7340, #96d9a8)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.unit], color: 'light-dark(#b4470c, #ffab70)' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.link],
    color: 'light-dark(#5a45d1, #b9b0ff)',
  },
  { tag: [tags.typeName, tags.tagName, tags.className], color: 'light-dark(#0b66b2, #82c4ff)' },
  { tag: tags.attributeName, color: 'light-dark(#8a5a00, #ebc77e)' },
  { tag: [tags.punctuation, tags.operator, tags.meta], color: 'var(--color-muted)' },
  { tag: tags.comment, color: 'var(--color-muted)', fontStyle: 'italic' },
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
]);

function languageOf(path: string): Extension {
  if (/\.[cm]?[jt]sx?$/.test(path)) return javascript({ jsx: !path.endsWith('ts'), typescript: /tsx?$/.test(path) });
  if (/\.(html|svg)$/.test(path)) return html();
  if (path.endsWith('.css')) return css();
  if (path.endsWith('.json')) return json();
  return path.endsWith('.md') ? [markdown(), EditorView.lineWrapping] : [];
}

export function editorSetup(path: string): Extension {
  return [
    basicSetup,
    // Escape and then Tab leaves the editor.
    keymap.of([indentWithTab]),
    syntaxHighlighting(COLOURS),
    languageOf(path),
    // By default every carriage return is dropped, which would change lines that the user never touched.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
    EditorView.contentAttributes.of({ 'aria-label': `Contents of ${path}` }),
  ];
}
