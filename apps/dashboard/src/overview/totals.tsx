import { hasEnded } from '@millrace/protocol/client';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount } from '../common/format.ts';
import { Meter } from '../common/meter.tsx';
import { stateLook } from '../common/state-tag.tsx';
import { Tag } from '../common/tag.tsx';
import type { Overview } from '../live/cache.ts';
import { useHealth } from '../live/hooks.ts';
import { gravityOf } from './health.tsx';
import classes from './overview.module.css';
import { text } from './text.ts';

const ENDS = ['FINISHED', 'CANCELED', 'FAILED'] as const;

export function Totals({ overview: { slots, jobs } }: { readonly overview: Overview }): ReactNode {
  const healths = useHealth();
  const used = slots.total - slots.available;
  const live = jobs.filter((job) => !hasEnded(job.state));
  const waiting = live.filter((job) => job.state === 'CREATED').length;
  const troubled = live.filter((job) => gravityOf(job, healths.get(job.id)) > 0).length;
  return (
    <div className={classes.totals}>
      <Total label={text.slotsInUse} value={used} to="/task-managers">
        <small>{text.of(slots.total)}</small>
        <span className={classes.share}>
          <Meter ratio={used / slots.total || 0} tone="accent" state="RUNNING" />
        </span>
      </Total>
      <Total label={text.runningTotal} value={live.length - waiting} to="/jobs/running">
        {troubled > 0 && <Tag tone="waiting" icon={TriangleAlert} label={text.needAttention(troubled)} />}
        {waiting > 0 && <small>{text.waiting(waiting)}</small>}
      </Total>
      {ENDS.map((state) => (
        <Total
          key={state}
          label={stateLook(state).label}
          value={jobs.filter((job) => job.state === state).length}
          to={`/jobs/completed?state=${state}`}
        />
      ))}
    </div>
  );
}

interface TotalProps {
  readonly label: string;
  readonly value: number;
  readonly to: string;
  readonly children?: ReactNode;
}

function Total({ label, value, to, children }: TotalProps): ReactNode {
  return (
    <div role="group" aria-label={label} className={classes.total}>
      <Link to={to}>{label}</Link>
      <div>
        <strong>{formatCount(value)}</strong> {children}
      </div>
    </div>
  );
}
