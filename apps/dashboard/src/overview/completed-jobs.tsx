import { Pagination, Table, Text } from '@mantine/core';
import type { JobSummary } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { formatTime } from '../common/format.ts';
import { JobDuration } from '../common/job-duration.tsx';
import { Panel } from '../common/panel.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { JobLink } from './job-link.tsx';

const PAGE_SIZE = 20;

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
        <Table.ScrollContainer minWidth={1080} type="native">
          <Table layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Job</Table.Th>
                <Table.Th w={250}>Status</Table.Th>
                <Table.Th w={280}>Ended</Table.Th>
                <Table.Th w={240}>Started</Table.Th>
                <Table.Th w={120}>Duration</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {jobs.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((job) => (
                <CompletedJob key={job.id} job={job} />
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
    </Panel>
  );
}

function CompletedJob({ job }: { readonly job: JobSummary }): ReactNode {
  return (
    <Table.Tr>
      <Table.Td>
        <JobLink job={job} />
      </Table.Td>
      <Table.Td>
        <StateTag state={job.state} />
      </Table.Td>
      <Table.Td>{job.endTime !== null && formatTime(job.endTime)}</Table.Td>
      <Table.Td>{formatTime(job.startTime)}</Table.Td>
      <Table.Td>
        <JobDuration job={job} />
      </Table.Td>
    </Table.Tr>
  );
}
