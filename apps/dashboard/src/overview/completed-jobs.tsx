import { Pagination, Text } from '@mantine/core';
import type { JobSummary } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { Column } from '../common/data-table.tsx';
import { formatTime } from '../common/format.ts';
import { Panel } from '../common/panel.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { JobTable } from './job-table.tsx';

const PAGE_SIZE = 20;

const COLUMNS: readonly Column<JobSummary>[] = [
  { title: 'Status', width: 250, cell: (job) => <StateTag state={job.state} /> },
  { title: 'Ended', width: 280, cell: (job) => job.endTime !== null && formatTime(job.endTime) },
];

export function CompletedJobs({ jobs }: { readonly jobs: readonly JobSummary[] }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const pageCount = Math.ceil(jobs.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(pageCount, parseInt(search.get('page') ?? '') || 1));
  const pagination = pageCount > 1 && (
    <Pagination
      size="sm"
      total={pageCount}
      value={page}
      onChange={(chosen) => setSearch({ page: String(chosen) })}
      getControlProps={(control) => ({ 'aria-label': `Go to the ${control} page` })}
    />
  );
  return (
    <Panel title="Completed jobs" actions={pagination}>
      {jobs.length === 0 ? (
        <Text size="sm" c="dimmed" p="md">
          Jobs that finish, fail or are cancelled will be listed here.
        </Text>
      ) : (
        <JobTable jobs={jobs.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)} columns={COLUMNS} />
      )}
    </Panel>
  );
}
