import type { TaskManager } from '@millrace/protocol/client';
import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageHeader } from '../cluster/page-header.tsx';
import { COUNT_COLUMNS, PHYSICAL_MEMORY } from '../cluster/task-manager/columns.ts';
import { text as cluster } from '../cluster/text.ts';
import { DataTable, type Column } from '../common/data-table.tsx';
import { Empty } from '../common/empty.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Panel } from '../common/panel.tsx';
import { UserText } from '../common/user-text.tsx';
import { useIsReadOnly } from '../live/hooks.ts';
import { useLive } from '../live/use-live.ts';
import { Download } from './download.tsx';
import { text } from './text.ts';

const COLUMNS: readonly Column<TaskManager>[] = [
  { title: cluster.taskManager, cell: ({ id }) => <UserText>{id}</UserText> },
  ...COUNT_COLUMNS,
  PHYSICAL_MEMORY,
];

const DOWNLOADS: Column<TaskManager> = {
  title: text.logs,
  width: 180,
  cell: ({ id }) =>
    (['log', 'stdout'] as const).map((file) => (
      <Download key={file} route={`GET /taskmanagers/:taskManagerId/${file}`} taskManagerId={id} file={file} />
    )),
};

export default function TaskManagersPage(): ReactNode {
  const columns = useIsReadOnly() ? COLUMNS : [...COLUMNS, DOWNLOADS];
  return (
    <>
      <PageHeader title={cluster.taskManagers} description={text.taskManagers} />
      <Panel title={cluster.machines}>
        <Loaded from={useLive('GET /taskmanagers', {})}>
          {({ taskmanagers }) =>
            taskmanagers.length === 0 ? (
              <Empty icon={Server} title={text.none} description={text.noneHelp} />
            ) : (
              <DataTable
                label={cluster.machines}
                columns={columns}
                rows={taskmanagers.toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))}
                keyOf={({ id }) => id}
                pageParameter="page"
              />
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
