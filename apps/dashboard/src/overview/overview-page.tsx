import { Button, Group, Title } from '@mantine/core';
import { hasEnded } from '@millrace/protocol/client';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Loading } from '../common/loading.tsx';
import { usePageTitle } from '../common/page-title.ts';
import { useOverview } from '../live/hooks.ts';
import { CompletedJobs } from './completed-jobs.tsx';
import { RunningJobs } from './running-jobs.tsx';
import { Totals } from './totals.tsx';

export function OverviewPage(): ReactNode {
  usePageTitle('Overview');
  const overview = useOverview();
  if (overview === undefined) return <Loading />;
  const newestFirst = overview.jobs.toReversed();
  return (
    <>
      <Group justify="space-between">
        <Title>Overview</Title>
        <Button component={Link} to="/submit" leftSection={<Plus size={16} />}>
          Submit a job
        </Button>
      </Group>
      <Totals overview={overview} />
      <RunningJobs jobs={newestFirst.filter((job) => !hasEnded(job.state))} />
      <CompletedJobs jobs={newestFirst.filter((job) => hasEnded(job.state))} />
    </>
  );
}
