import type { TaskState } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import classes from './common.module.css';
import { formatPercent } from './format.ts';
import { toneStyle, type Tone } from './tone.ts';

interface MeterProps {
  readonly ratio: number;
  readonly tone: Tone;
  readonly state: TaskState;
}

/** A share of the last seconds, which only a running task has. */
export function Meter({ ratio, tone, state }: MeterProps): ReactNode {
  if (state !== 'RUNNING') return '–';
  const percent = formatPercent(ratio);
  return (
    <span className={classes.meter} style={toneStyle(tone)}>
      <span className={classes.track}>
        <span style={{ width: percent }} />
      </span>
      <span className={classes.percent}>{percent}</span>
    </span>
  );
}
