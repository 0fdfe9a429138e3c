import type { ReactNode } from 'react';
import classes from './common.module.css';
import { formatPercent } from './format.ts';
import { toneStyle, type Tone } from './tone.ts';

export function Meter({ ratio, tone }: { readonly ratio: number; readonly tone: Tone }): ReactNode {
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
