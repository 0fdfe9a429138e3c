import { Group, Table } from '@mantine/core';
import type { JobSummary } from '@millrace/protocol/client';
import { Hourglass, Waves } from 'lucide-react';
import type { ReactNode } from 'react';
import { isHeldBack } from '../common/bottlenecks.ts';
import { Empty } from '../common/empty.tsx';
import { formatRate, formatTime } from '../common/format.ts';
import { JobDuration } from '../common/job-duration.tsx';
import { Panel } from '../common/panel.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { Tag } from '../common/tag.tsx';
import { useJob, useRateHistory } from '../live/hooks.ts';
import { JobLink } from './job-link.tsx';
import { Sparkline } from './sparkline.tsx';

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
        <Table.ScrollContainer minWidth={1080} type="native">
          <Table layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Job</Table.Th>
                <Table.Th w={250}>Status</Table.Th>
                <Table.Th w={210}>Records read</Table.Th>
                <Table.Th w={70}>Slots</Table.Th>
                <Table.Th w={240}>Started</Table.Th>
                <Table.Th w={120}>Duration</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {jobs.map((job) => (
                <RunningJob key={job.id} job={job} />
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
    </Panel>
  );
}

function RunningJob({ job }: { readonly job: JobSummary }): ReactNode {
  const heldBack = useJob(job.id)?.vertices.some(isHeldBack);
  const history = useRateHistory(job.id);
  const latest = history.at(-1);
  return (
    <Table.Tr>
      <Table.Td>
        <JobLink job={job} />
      </Table.Td>
      <Table.Td>
        <Group gap={6} wrap="nowrap">
          <StateTag state={job.state} />
          {heldBack && <Tag tone="waiting" icon={Hourglass} label="Backpressured" />}
        </Group>
      </Table.Td>
      <Table.Td>
        <Group justify="space-between" gap={0} wrap="nowrap">
          {latest === undefined ? '–' : formatRate(latest.read)}
          <Sparkline values={history.map((point) => point.read)} />
        </Group>
      </Table.Td>
      <Table.Td>{job.slots || '–'}</Table.Td>
      <Table.Td>{formatTime(job.startTime)}</Table.Td>
      <Table.Td>
        <JobDuration job={job} />
      </Table.Td>
    </Table.Tr>
  );
}
