import type { EditorView } from '@codemirror/view';
import { Title } from '@mantine/core';
import { Lock } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Empty } from '../common/empty.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Loading } from '../common/loading.tsx';
import { usePageTitle } from '../common/page-title.ts';
import { Panel } from '../common/panel.tsx';
import { useHasFullRights } from '../live/hooks.ts';
import { useDrafts } from '../submit/drafts.ts';
import { text as submitText } from '../submit/text.ts';
import { Catalog } from './catalog.tsx';
import { EXAMPLE } from './example.ts';
import { Output } from './output.tsx';
import { ScriptPanel } from './script-panel.tsx';
import classes from './sql.module.css';
import { text } from './text.ts';
import { useCheck } from './use-check.ts';
import { useNames } from './use-names.ts';
import { useRun } from './use-run.ts';
import { useSession } from './use-session.ts';

const DRAFT = 'sql';

export default function SqlPage(): ReactNode {
  usePageTitle('SQL');
  const mayRun = useHasFullRights();
  return (
    <>
      <Title>SQL</Title>
      {mayRun === undefined && <Loading />}
      {mayRun === false && <Empty icon={Lock} title={text.readOnly} description={submitText.readOnlyHelp} />}
      {mayRun && <Workbench />}
    </>
  );
}

function Workbench(): ReactNode {
  const drafts = useDrafts();
  const script = drafts.texts.get(DRAFT) ?? EXAMPLE;
  const session = useSession();
  const runner = useRun(session);
  const names = useNames(session, runner.run);
  const checked = useCheck(script);
  const viewRef = useRef<EditorView>(null);

  function insert(name: string): void {
    const view = viewRef.current!;
    view.dispatch(view.state.replaceSelection(name), { scrollIntoView: true });
    view.focus();
  }

  return (
    <div className={classes.workbench}>
      <ScriptPanel
        onChange={(changed) => drafts.set(DRAFT, changed)}
        isAtRisk={drafts.isAtRisk}
        names={names.data}
        {...{ script, checked, runner, viewRef }}
      />
      <Output run={runner.run} plans={checked.plans} />
      <Panel title={text.catalog}>
        <Loaded from={names}>{(data) => <Catalog names={data} onInsert={insert} />}</Loaded>
      </Panel>
    </div>
  );
}
