import { TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isOnFlink } from '../../flink/engine.ts';
import { text as figures } from '../vertex/text.ts';
import classes from './graph.module.css';
import { text } from './text.ts';

export const Legend = memo(function Legend(): ReactNode {
  return (
    <ul className={classes.legend} aria-label={text.legend}>
      <li title={figures.help.busy}>
        <span className={classes.busyScale} />
        {figures.busy}
      </li>
      <li title={figures.help.backpressured}>
        <span className={classes.backpressuredScale} />
        {figures.backpressured}
      </li>
      {!isOnFlink && (
        <>
          <li>
            <span className={classes.bottleneckScale} />
            {text.bottleneck}
          </li>
          <li>
            <TriangleAlert size={14} color="var(--color-waiting)" />
            {text.diagnosed}
          </li>
        </>
      )}
    </ul>
  );
});
