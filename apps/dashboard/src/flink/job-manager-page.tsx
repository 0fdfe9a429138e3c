import type { ReactNode } from 'react';
import { OptionTable } from '../cluster/option-table.tsx';
import { PageHeader } from '../cluster/page-header.tsx';
import { text as cluster } from '../cluster/text.ts';
import { Loaded } from '../common/loaded.tsx';
import { Panel } from '../common/panel.tsx';
import { useIsReadOnly } from '../live/hooks.ts';
import { useLive } from '../live/use-live.ts';
import { Download } from './download.tsx';
import { text } from './text.ts';

export default function JobManagerPage(): ReactNode {
  const version = useLive('GET /overview', {}).data?.['flink-version'];
  const log = !useIsReadOnly() && <Download route="GET /jobmanager/log" file="log" />;
  return (
    <>
      <PageHeader title={cluster.jobManager} facts={{ [text.version]: version, [text.logs]: log }} />
      <Panel title={cluster.configuration}>
        <Loaded from={useLive('GET /jobmanager/config', {})}>{(all) => <OptionTable options={all} />}</Loaded>
      </Panel>
    </>
  );
}
