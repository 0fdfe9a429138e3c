import { Button } from '@mantine/core';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Outlet, useParams } from 'react-router';
import { Empty } from '../common/empty.tsx';
import { Loading } from '../common/loading.tsx';
import { usePageTitle } from '../common/page-title.ts';
import { RouteTabs } from '../common/tabs.tsx';
import { FLINK_TABS, onFlinkOnly } from '../flink/engine.ts';
import { useJob } from '../live/hooks.ts';
import { Notices } from './health/notices.tsx';
import { JobHeader } from './job-header.tsx';
import { text } from './text.ts';

/** The frame of every view of a job. A tab is a child route, and gets the job from `useShownJob`. */
export default function JobPage(): ReactNode {
  const { jobId = '' } = useParams();
  const job = useJob(jobId);
  usePageTitle(job?.name ?? text.job);
  if (job === undefined) return <Loading />;
  if (job === null) {
    return (
      <Empty icon={SearchX} title={text.missing} description={text.missingHelp}>
        <Button component={Link} to="/" variant="default">
          {text.allJobs}
        </Button>
      </Empty>
    );
  }
  return (
    <>
      <JobHeader job={job} />
      <Notices job={job} />
      <RouteTabs label={text.job} tabs={onFlinkOnly(text.tabs, FLINK_TABS)} />
      <Outlet key={job.id} context={job} />
    </>
  );
}
