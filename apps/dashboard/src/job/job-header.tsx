import { Group, Title } from '@mantine/core';
import { hasEnded, type JobView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { formatCount, formatTime } from '../common/format.ts';
import { JobDuration } from '../common/job-duration.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { CancelButton } from './cancel-button.tsx';
import classes from './job.module.css';

export function JobHeader({ job }: { readonly job: JobView }): ReactNode {
  return (
    <div className={classes.userText}>
      <Group justify="space-between" wrap="nowrap" mih={36}>
        <Group gap="4px 12px">
          <Title>{job.name}</Title>
          <span role="status" aria-label="Job status">
            <StateTag state={job.state} />
          </span>
        </Group>
        {!hasEnded(job.state) && <CancelButton key={job.id} job={job} />}
      </Group>
      <dl className={classes.facts}>
        <Fact label="ID">{job.id}</Fact>
        {job.slots > 0 && <Fact label="Slots">{job.slots}</Fact>}
        {job.restarts > 0 && <Fact label="Restarts">{formatCount(job.restarts)}</Fact>}
        <Fact label="Started">{formatTime(job.startTime)}</Fact>
        {job.endTime !== null && <Fact label="Ended">{formatTime(job.endTime)}</Fact>}
        <Fact label="Duration">
          <JobDuration job={job} />
        </Fact>
      </dl>
    </div>
  );
}

function Fact({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
