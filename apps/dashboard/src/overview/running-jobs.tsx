import { hasEnded, type JobHealth, type JobSummary } from '@millrace/protocol/client';
import { Waves } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Column } from '../common/data-table.tsx';
import { Empty } from '../common/empty.tsx';
import { formatRate } from '../common/format.ts';
import { isOnFlink } from '../flink/engine.ts';
import { DURATION, SLOTS, STARTED, STATUS } from './columns.tsx';
import { useHealth } from '../live/hooks.ts';
import { gravityOf, Health } from './health.tsx';
import { JobList, type ListLayout } from './job-list.tsx';
import classes from './overview.module.css';
import { Sparkline } from './sparkline.tsx';
import { text } from './text.ts';

export function RunningJobs({ jobs, ...layout }: ListLayout & { readonly jobs: readonly JobSummary[] }): ReactNode {
  const healths = useHealth();
  const health: Column<JobSummary> = {
    title: text.health,
    width: 256,
    sortBy: (job) => gravityOf(job, healths.get(job.id)),
    cell: (job) => <Health job={job} health={healths.get(job.id)} />,
  };
  const read: Column<JobSummary> = {
    title: text.read,
    help: text.readHelp,
    width: 196,
    sortBy: (job) => healths.get(job.id)?.readPerSecond ?? -1,
    cell: (job) => <ReadRate health={healths.get(job.id)} />,
  };
  // Jobs that wait come last, in the order in which they will start.
  const waiting = jobs.filter((job) => job.state === 'CREATED');
  const others = jobs.filter((job) => job.state !== 'CREATED' && !hasEnded(job.state));
  return (
    <JobList
      {...layout}
      title={text.running}
      jobs={[...others.reverse(), ...waiting]}
      states={['RUNNING', 'RESTARTING', 'CREATED', 'INITIALIZING', 'CANCELLING', 'SUSPENDED']}
      columns={[STATUS, ...(isOnFlink ? [] : [health, read, SLOTS]), STARTED, DURATION]}
      brief={(job) => (
        <>
          {STATUS.cell(job)} {health.cell(job)} {job.state === 'RUNNING' && !isOnFlink && read.cell(job)}
        </>
      )}
      empty={<Empty icon={Waves} title={text.noneRunning} description={text.noneRunningHelp} />}
    />
  );
}

function ReadRate({ health }: { readonly health: JobHealth | undefined }): ReactNode {
  const rate = health?.readPerSecond ?? null;
  return (
    <span className={classes.rate}>
      {rate === null ? '–' : formatRate(rate)}
      <Sparkline values={health?.recentRates ?? []} />
    </span>
  );
}
