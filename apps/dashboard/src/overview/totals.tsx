import { Progress } from '@mantine/core';
import { hasEnded, type JobState } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { formatCount } from '../common/format.ts';
import type { Overview } from '../live/cache.ts';
import classes from './overview.module.css';

export function Totals({ overview: { slots, jobs } }: { readonly overview: Overview }): ReactNode {
  const used = slots.total - slots.available;
  const countOf = (state: JobState): number => jobs.filter((job) => job.state === state).length;
  return (
    <div className={classes.totals}>
      <Total label="Slots in use" value={used}>
        <small>of {formatCount(slots.total)}</small>
        <Progress aria-label="Share of slots in use" flex={1} size={6} value={(100 * used) / slots.total} />
      </Total>
      <Total label="Running" value={jobs.filter((job) => !hasEnded(job.state)).length} />
      <Total label="Finished" value={countOf('FINISHED')} />
      <Total label="Cancelled" value={countOf('CANCELED')} />
      <Total label="Failed" value={countOf('FAILED')} />
    </div>
  );
}

interface TotalProps {
  readonly label: string;
  readonly value: number;
  readonly children?: ReactNode;
}

function Total({ label, value, children }: TotalProps): ReactNode {
  return (
    <div role="group" aria-label={label} className={classes.total}>
      <small>{label}</small>
      <div>
        {formatCount(value)} {children}
      </div>
    </div>
  );
}
