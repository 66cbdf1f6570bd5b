import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, Transaction, type Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { FieldError } from '../../../engine/error-schema.ts';
import { glsl } from './glsl.ts';

const fromOutside = Annotation.define<true>();

interface CodeProps {
  text: string;
  readOnly: boolean;
  /** While undefined, the last marks stay, and move with their text. */
  faults: readonly FieldError[] | undefined;
  /** The cursor goes to its line whenever this changes. */
  shown: FieldError | undefined;
  onChange: (text: string) => void;
  onSave: () => void;
}

/** Without its indentation. */
function spanOf(doc: Text, line: number) {
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return { from: from + text.length - text.trimStart().length, to };
}

export default function Code({ text, readOnly, faults, shown, onChange, onSave }: CodeProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const change = useEffectEvent(onChange);
  const save = useEffectEvent(onSave);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current!,
      extensions: [
        basicSetup,
        glsl,
        keymap.of([indentWithTab, { key: 'Mod-s', run: () => (save(), true) }]),
        EditorView.lineWrapping,
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ 'aria-label': 'Shader code' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            change(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [readOnly]);

  useLayoutEffect(() => {
    const { state } = editor.current!;
    if (state.doc.eq(state.toText(text))) return;
    editor.current!.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      // Code that was discarded or replaced comes back with the editor's own undo.
      annotations: [
        fromOutside.of(true),
        Transaction.addToHistory.of(state.doc.length > 0),
        isolateHistory.of('full'),
      ],
    });
  }, [text, readOnly]);

  useEffect(() => {
    if (!faults) return;
    const view = editor.current!;
    const marks = faults.flatMap(({ line, message }) =>
      line === undefined ? [] : { ...spanOf(view.state.doc, line), message, severity: 'error' as const },
    );
    view.dispatch(setDiagnostics(view.state, marks));
  }, [faults]);

  useEffect(() => {
    if (shown?.line === undefined) return;
    const view = editor.current!;
    view.dispatch({ selection: { anchor: spanOf(view.state.doc, shown.line).from }, scrollIntoView: true });
    view.focus();
  }, [shown]);

  return <div ref={parent} />;
}
