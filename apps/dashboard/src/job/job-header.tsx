import { Group, Title } from '@mantine/core';
import type { JobView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Facts } from '../common/facts.tsx';
import { formatCount, formatTime } from '../common/format.ts';
import { JobDuration } from '../common/job-duration.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { UserText } from '../common/user-text.tsx';
import { JobActions } from './actions/job-actions.tsx';
import { BatchProgress } from './batch-progress.tsx';
import { HealthTag } from './health/health-tag.tsx';
import { text } from './text.ts';

export function JobHeader({ job }: { readonly job: JobView }): ReactNode {
  return (
    <div>
      <Group justify="space-between" align="start" gap="xs" wrap="nowrap">
        <Group gap="4px 12px" mih={36} miw={0}>
          <Title>
            <UserText>{job.name}</UserText>
          </Title>
          <Group gap="xs">
            <span role="status" aria-label={text.status}>
              <StateTag state={job.state} />
            </span>
            <span role="status" aria-label={text.health}>
              <HealthTag job={job} />
            </span>
          </Group>
        </Group>
        <JobActions key={job.id} job={job} />
      </Group>
      <Facts
        of={{
          [text.id]: job.id,
          [text.slots]: job.slots,
          [text.restarts]: job.restarts > 0 && formatCount(job.restarts),
          [text.started]: formatTime(job.startTime),
          [text.ended]: job.endTime !== null && formatTime(job.endTime),
          [text.duration]: <JobDuration job={job} />,
        }}
      />
      {job.progress && job.state === 'RUNNING' && <BatchProgress progress={job.progress} />}
    </div>
  );
}
