import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (color: string, share: number) => `color-mix(in srgb, var(${color}) ${share}%, transparent)`;

const colors = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.keyword, tags.meta], color: '#d2a8ff' },
  { tag: tags.typeName, color: 'var(--accent)' },
  { tag: [tags.number, tags.atom], color: 'var(--warn)' },
  { tag: tags.standard(tags.variableName), color: '#7ddfe0' },
]);

const theme = EditorView.theme(
  {
    '&': { height: '100%', backgroundColor: 'var(--page)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { padding: '8px 0' },
    '.cm-cursor': { borderLeftColor: 'var(--text)' },
    '.cm-gutters': { border: 'none', backgroundColor: 'var(--page)', color: tint('--muted', 70) },
    '.cm-lineNumbers .cm-gutterElement': { minWidth: '36px' },
    '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'transparent' },
    '&.cm-focused .cm-activeLine': { backgroundColor: tint('--text', 4) },
    '&.cm-focused .cm-activeLineGutter': { color: 'var(--text)' },
    '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
      background: 'var(--accent-fill)',
    },
    '.cm-selectionMatch': { backgroundColor: tint('--accent', 18) },
    '.cm-lintRange-error': { backgroundColor: tint('--danger', 16) },
    '.cm-panels, .cm-tooltip': { border: 'none', backgroundColor: 'var(--raised)', color: 'var(--text)' },
    '.cm-button': { border: 'none', borderRadius: '4px', background: 'var(--hover)' },
    '.cm-button, .cm-textfield': { fontSize: '12px' },
  },
  { dark: true },
);

/** GLSL in the console's colours. */
export const glsl = [StreamLanguage.define(shader), syntaxHighlighting(colors), theme];
