import { hasEnded, type JobSummary } from '@millrace/protocol/client';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Column } from '../common/data-table.tsx';
import { Empty } from '../common/empty.tsx';
import { formatTime } from '../common/format.ts';
import { isOnFlink } from '../flink/engine.ts';
import { DURATION, SLOTS, STARTED, STATUS } from './columns.tsx';
import { JobList, type ListLayout } from './job-list.tsx';
import { text } from './text.ts';

const ENDED: Column<JobSummary> = {
  title: text.ended,
  width: 230,
  sortBy: (job) => job.endTime!,
  cell: (job) => formatTime(job.endTime!),
};

const ID: Column<JobSummary> = { title: 'ID', width: 110, cell: ({ id }) => <code title={id}>{id.slice(0, 8)}</code> };

export function CompletedJobs({ jobs, ...layout }: ListLayout & { readonly jobs: readonly JobSummary[] }): ReactNode {
  return (
    <JobList
      {...layout}
      title={text.completed}
      jobs={jobs.filter((job) => hasEnded(job.state)).sort((a, b) => b.endTime! - a.endTime!)}
      states={['FINISHED', 'CANCELED', 'FAILED']}
      columns={[STATUS, ID, ...(isOnFlink ? [] : [SLOTS]), { ...STARTED, width: ENDED.width }, ENDED, DURATION]}
      brief={(job) => (
        <>
          {STATUS.cell(job)} <small>{ENDED.cell(job)}</small>
        </>
      )}
      empty={<Empty icon={History} title={text.noneCompleted} description={text.noneCompletedHelp} />}
    />
  );
}
