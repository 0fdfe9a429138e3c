import { Group } from '@mantine/core';
import type { JobSummary } from '@millrace/protocol/client';
import { Hourglass, Waves } from 'lucide-react';
import type { ReactNode } from 'react';
import { isHeldBack } from '../common/bottlenecks.ts';
import type { Column } from '../common/data-table.tsx';
import { Empty } from '../common/empty.tsx';
import { formatRate } from '../common/format.ts';
import { Panel } from '../common/panel.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { Tag } from '../common/tag.tsx';
import { useJob, useRateHistory } from '../live/hooks.ts';
import { JobTable } from './job-table.tsx';
import { Sparkline } from './sparkline.tsx';

const COLUMNS: readonly Column<JobSummary>[] = [
  { title: 'Status', width: 250, cell: (job) => <Status job={job} /> },
  { title: 'Records read', width: 210, cell: (job) => <ReadRate jobId={job.id} /> },
  { title: 'Slots', width: 70, cell: (job) => job.slots || '–' },
];

export function RunningJobs({ jobs }: { readonly jobs: readonly JobSummary[] }): ReactNode {
  return (
    <Panel title="Running jobs">
      {jobs.length === 0 ? (
        <Empty
          icon={Waves}
          title="Nothing is running"
          description="Submit a job from this page, or run “millrace submit job.ts” in a terminal."
        />
      ) : (
        <JobTable jobs={jobs} columns={COLUMNS} />
      )}
    </Panel>
  );
}

function Status({ job }: { readonly job: JobSummary }): ReactNode {
  const heldBack = useJob(job.id)?.vertices.some(isHeldBack);
  return (
    <Group gap={6} wrap="nowrap">
      <StateTag state={job.state} />
      {heldBack && <Tag tone="waiting" icon={Hourglass} label="Backpressured" />}
    </Group>
  );
}

function ReadRate({ jobId }: { readonly jobId: string }): ReactNode {
  const rates = useRateHistory(jobId).map((point) => point.read);
  const latest = rates.at(-1);
  return (
    <Group justify="space-between" gap={0} wrap="nowrap">
      {latest === undefined ? '–' : formatRate(latest)}
      <Sparkline values={rates} />
    </Group>
  );
}
