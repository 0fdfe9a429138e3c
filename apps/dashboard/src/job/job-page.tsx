import { Button } from '@mantine/core';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink, Outlet, useParams } from 'react-router';
import { Empty } from '../common/empty.tsx';
import { Loading } from '../common/loading.tsx';
import { usePageTitle } from '../common/page-title.ts';
import { useJob } from '../live/hooks.ts';
import { Diagnoses } from './diagnoses.tsx';
import { JobHeader } from './job-header.tsx';
import classes from './job.module.css';

/** The frame of every view of a job. A tab is a child route, and gets the job from `useOutletContext`. */
export function JobPage(): ReactNode {
  const { jobId = '' } = useParams();
  const job = useJob(jobId);
  usePageTitle(job?.name ?? 'Job');
  if (job === undefined) return <Loading />;
  if (job === null) {
    return (
      <Empty icon={SearchX} title="No such job" description="The address is wrong, or the server no longer keeps it.">
        <Button component={Link} to="/" variant="default">
          See all jobs
        </Button>
      </Empty>
    );
  }
  return (
    <>
      <JobHeader job={job} />
      <Diagnoses job={job} />
      <nav className={classes.tabs} aria-label="Job">
        <NavLink to="." end>
          Graph
        </NavLink>
        <NavLink to="checkpoints">Checkpoints</NavLink>
        <NavLink to="output">Output</NavLink>
      </nav>
      <Outlet key={job.id} context={job} />
    </>
  );
}
