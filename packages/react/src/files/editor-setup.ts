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
  { tag: [tags.keyword, tags.modifier], color: 'var(--_code-keyword)' },
  { tag: [tags.string, tags.regexp, tags.monospace], color: 'var(--_code-string)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.unit], color: 'var(--_code-number)' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.link],
    color: 'var(--_code-function)',
  },
  { tag: [tags.typeName, tags.tagName, tags.className], color: 'var(--_code-type)' },
  { tag: tags.attributeName, color: 'var(--_code-attribute)' },
  { tag: [tags.punctuation, tags.operator, tags.meta], color: 'var(--_muted)' },
  { tag: tags.comment, color: 'var(--_muted)', fontStyle: 'italic' },
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
]);

function languageOf(path: string): Extension {
  if (/\.[cm]?[jt]sx?$/.test(path)) return javascript({ jsx: !path.endsWith('ts'), typescript: /tsx?$/.test(path) });
  if (/\.(html|svg)$/.test(path)) return html();
  if (path.endsWith('.css')) return css();
  if (path.endsWith('.json')) return json();
  return path.endsWith('.md') ? [markdown(), EditorView.lineWrapping] : [];
}

export function editorSetup(path: string, label: string): Extension {
  return [
    basicSetup,
    // Escape and then Tab leaves the editor.
    keymap.of([indentWithTab]),
    syntaxHighlighting(COLOURS),
    languageOf(path),
    // By default every carriage return is dropped, which would change lines that the user never touched.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
    EditorView.contentAttributes.of({ 'aria-label': label }),
  ];
}
