import { Anchor, Text } from '@mantine/core';
import type { TaskManager } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, type Column } from '../../common/data-table.tsx';
import { Loaded } from '../../common/loaded.tsx';
import { Meter } from '../../common/meter.tsx';
import { Panel } from '../../common/panel.tsx';
import { useLive } from '../../live/use-live.ts';
import { PageHeader } from '../page-header.tsx';
import { text } from '../text.ts';
import { COUNT_COLUMNS, PHYSICAL_MEMORY } from './columns.ts';
import { Slots } from './slots.tsx';
import { useUsage } from './use-task-manager.ts';

const COLUMNS: readonly Column<TaskManager>[] = [
  { title: text.taskManager, width: 290, cell: link },
  ...COUNT_COLUMNS,
  { title: text.cpu, cell: ({ id }) => <CpuShare taskManagerId={id} /> },
  {
    title: text.memory,
    cell: ({ hardware }) => (
      <Meter ratio={1 - hardware.freeMemory / hardware.physicalMemory} tone="accent" state="RUNNING" />
    ),
  },
  PHYSICAL_MEMORY,
];

export default function TaskManagersPage(): ReactNode {
  return (
    <>
      <PageHeader title={text.taskManagers} description={text.oneMachine} />
      <Loaded from={useLive('GET /taskmanagers', {})}>
        {({ taskmanagers }) => (
          <>
            <Panel title={text.machines}>
              <DataTable label={text.machines} columns={COLUMNS} rows={taskmanagers} keyOf={({ id }) => id} />
            </Panel>
            <Slots taskManagerId={taskmanagers[0].id} />
          </>
        )}
      </Loaded>
    </>
  );
}

function link({ id, path }: TaskManager): ReactNode {
  return (
    <Anchor component={Link} to={id} size="sm" fw={500} display="block">
      {path}
      <Text component="span" display="block" size="xs" c="dimmed">
        {id}
      </Text>
    </Anchor>
  );
}

function CpuShare({ taskManagerId }: { readonly taskManagerId: string }): ReactNode {
  const latest = useUsage(taskManagerId).data?.points.at(-1);
  return latest ? <Meter ratio={latest.cpuShare} tone="accent" state="RUNNING" /> : '–';
}
