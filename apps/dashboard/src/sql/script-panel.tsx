import { EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { CompletionSource } from '@codemirror/autocomplete';
import { Button } from '@mantine/core';
import { useDisclosure, useOs } from '@mantine/hooks';
import { Play, Square, TriangleAlert, Undo2 } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { Notice } from '../common/notice.tsx';
import { Panel } from '../common/panel.tsx';
import { ConfirmDeletion } from '../submit/confirm-deletion.tsx';
import CodeMirror from '../submit/editor/code-mirror.tsx';
import type { Place } from '../submit/editor/problem.ts';
import { text as editorText } from '../submit/editor/text.ts';
import { Verdict } from '../submit/editor/verdict.tsx';
import { text as submitText } from '../submit/text.ts';
import { complete } from './completion.ts';
import { EXAMPLE } from './example.ts';
import { text } from './text.ts';
import type { Checked } from './use-check.ts';
import type { Names } from './use-names.ts';
import type { Runner } from './use-run.ts';

interface ScriptPanelProps {
  readonly script: string;
  /** Undefined goes back to the example. */
  readonly onChange: (script: string | undefined) => void;
  /** The browser could not store it. */
  readonly isAtRisk: boolean;
  readonly checked: Checked;
  readonly names: Names | undefined;
  readonly runner: Runner;
  readonly viewRef: RefObject<EditorView | null>;
}

export function ScriptPanel(props: ScriptPanelProps): ReactNode {
  const { script, onChange, isAtRisk, checked, runner, viewRef } = props;
  const [hasSelection, setHasSelection] = useState(false);
  const [goTo, setGoTo] = useState<Place>();
  const [isAsking, asking] = useDisclosure();
  const shortcut = useOs() === 'macos' ? '⌘+Enter' : 'Ctrl+Enter';

  // The editor keeps the functions that it was first given.
  const latest = useRef(props);
  useLayoutEffect(() => void (latest.current = props));

  function start({ state }: EditorView): boolean {
    const { from, to, empty } = state.selection.main;
    const isWhole = empty || to - from === state.doc.length;
    latest.current.runner.start({ script: state.doc.toString(), selection: isWhole ? undefined : { from, to } });
    return true;
  }

  const autocomplete: CompletionSource = (context) =>
    latest.current.names ? complete(context, latest.current.names) : null;
  const additions = [
    Prec.highest(keymap.of([{ key: 'Mod-Enter', run: start }])),
    EditorState.languageData.of(() => [{ autocomplete }]),
    EditorView.updateListener.of(({ state }) => setHasSelection(!state.selection.main.empty)),
  ];

  const { run } = runner;
  const problem = run?.script === script && run.problem?.place ? run.problem : checked.problem;
  const actions = (
    <>
      {script !== EXAMPLE && (
        <Button size="xs" variant="default" leftSection={<Undo2 size={14} />} onClick={asking.open}>
          {text.example}
        </Button>
      )}
      <Button
        size="xs"
        variant="default"
        leftSection={<Square size={13} />}
        disabled={!run || run.isOver}
        onClick={runner.stop}
      >
        {text.stop}
      </Button>
      <Button size="xs" leftSection={<Play size={14} />} title={shortcut} onClick={() => start(viewRef.current!)}>
        {hasSelection ? text.runSelection : text.run}
      </Button>
    </>
  );
  return (
    <Panel title={text.script} actions={actions}>
      {isAtRisk && (
        <Notice tone="bad" icon={TriangleAlert} title={submitText.atRisk}>
          {submitText.atRiskHelp}
        </Notice>
      )}
      <CodeMirror
        label={text.script}
        language="sql"
        value={script}
        problem={problem ?? undefined}
        {...{ onChange, goTo, additions, viewRef }}
      />
      <Verdict problem={problem} onGoTo={setGoTo}>
        {problem === null ? text.isSound(shortcut) : checked.isUnanswered ? editorText.unchecked : editorText.checking}
      </Verdict>
      <ConfirmDeletion
        opened={isAsking}
        title={text.exampleTitle}
        loss={text.exampleLoss}
        confirm={text.exampleConfirm}
        onConfirm={() => onChange(undefined)}
        onClose={asking.close}
      />
    </Panel>
  );
}
