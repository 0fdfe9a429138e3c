import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, type EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode, type RefObject } from 'react';
import classes from './editor.module.css';
import { extensions, type CodeLanguage } from './extensions.ts';
import type { Place, Problem } from './problem.ts';

export interface CodeProps {
  readonly label: string;
  readonly value: string;
  readonly language?: CodeLanguage;
  /** Without it, the text can only be read. */
  readonly onChange?: (value: string) => void;
  readonly problem?: Problem;
  /** The cursor goes there whenever this is another object. */
  readonly goTo?: Place;
  /** What a page adds to the editor. Only its first value counts. */
  readonly additions?: Extension;
  readonly viewRef?: RefObject<EditorView | null>;
}

const fromProps = Annotation.define<true>();

export default function CodeMirror(props: CodeProps): ReactNode {
  const { label, value, language = 'typescript', onChange, problem, goTo, additions = [], viewRef } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const isEditable = onChange !== undefined;
  const firstValue = useEffectEvent(() => value);
  const firstAdditions = useEffectEvent(() => additions);
  const report = useEffectEvent((next: string) => onChange?.(next));

  useLayoutEffect(() => {
    const reporting = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(fromProps))) report(state.doc.toString());
    });
    const view = new EditorView({
      parent: parent.current!,
      doc: firstValue(),
      extensions: [firstAdditions(), extensions(label, language, isEditable), reporting],
    });
    editor.current = view;
    if (viewRef) viewRef.current = view;
    return () => view.destroy();
  }, [label, language, isEditable, viewRef]);

  // As an edit, so that it can be undone; and before the next key, which would make `value` stale.
  useLayoutEffect(() => {
    const view = editor.current!;
    const insert = view.state.toText(value);
    if (insert.eq(view.state.doc)) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: fromProps.of(true) });
  }, [value]);

  useLayoutEffect(() => {
    const view = editor.current!;
    view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state, problem)));
  }, [problem]);

  useLayoutEffect(() => {
    if (!goTo) return;
    const view = editor.current!;
    const anchor = offsetOf(view.state, goTo);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }, [goTo]);

  return <div ref={parent} className={classes.code} />;
}

function diagnosticsOf(state: EditorState, problem: Problem | undefined): Diagnostic[] {
  if (!problem?.place) return [];
  const from = offsetOf(state, problem.place);
  const to = state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to);
  return [{ from, to, severity: 'error', message: problem.message }];
}

function offsetOf({ doc }: EditorState, { line, column }: Place): number {
  const { from, to } = doc.line(Math.min(Math.max(1, line), doc.lines));
  return Math.min(from + Math.max(0, column - 1), to);
}
