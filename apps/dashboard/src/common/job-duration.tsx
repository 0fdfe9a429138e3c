import { useInterval } from '@mantine/hooks';
import type { JobSummary } from '@millrace/protocol/client';
import { useState, type ReactNode } from 'react';
import { formatDuration } from './format.ts';

export function JobDuration({ job }: { readonly job: JobSummary }): ReactNode {
  return job.endTime === null ? <Elapsed since={job.startTime} /> : formatDuration(job.endTime - job.startTime);
}

function Elapsed({ since }: { readonly since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  return formatDuration(now - since);
}
