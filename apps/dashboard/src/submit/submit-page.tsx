import { Title } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../common/empty.tsx';
import { Loading } from '../common/loading.tsx';
import { usePageTitle } from '../common/page-title.ts';
import { ParameterTabs } from '../common/tabs.tsx';
import { useParameter } from '../common/use-parameter.ts';
import { isOnFlink } from '../flink/engine.ts';
import { useHasFullRights } from '../live/hooks.ts';
import { EditorView } from './editor-view.tsx';
import { text } from './text.ts';
import { UploadsView } from './uploads-view.tsx';

export default function SubmitPage(): ReactNode {
  usePageTitle(text.title);
  const view = useParameter('view')[0] === 'files' && !isOnFlink ? 'files' : 'editor';
  // The editor sends its text to be checked at once, so it waits to hear that it may.
  const maySubmit = useHasFullRights();
  return (
    <>
      <Title>{text.title}</Title>
      {maySubmit === undefined && <Loading />}
      {maySubmit === false && <Empty icon={Lock} title={text.readOnly} description={text.readOnlyHelp} />}
      {maySubmit && (
        <>
          {!isOnFlink && <ParameterTabs label={text.title} tabs={text.views} parameter="view" chosen={view} />}
          {view === 'files' ? <UploadsView /> : <EditorView />}
        </>
      )}
    </>
  );
}
