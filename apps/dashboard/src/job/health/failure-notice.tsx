import { hasEnded, type JobFailure, type JobView } from '@millrace/protocol/client';
import { CircleX, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { Detail } from '../../common/details.tsx';
import { formatTime } from '../../common/format.ts';
import { Notice } from '../../common/notice.tsx';
import { isOnFlink } from '../../flink/engine.ts';
import { useDiagnoses } from '../../live/hooks.ts';
import { causeOf, FailureDetails } from '../exceptions/failure-details.tsx';
import classes from './health.module.css';
import { NoticeLink } from './notice-link.tsx';
import { text } from './text.ts';

const links = <NoticeLink name="exceptions" to="exceptions" />;

/** What ended the job, what it is restarting after, or what it last restarted after. */
export function FailureNotice({ job }: { readonly job: JobView }): ReactNode {
  const { state, failure, restarts, lastRestart } = job;
  // That diagnosis has the cause, and holds still while the job goes up and down.
  const isInLoop = useDiagnoses(job.id).some(({ kind }) => kind === 'restart-loop');
  if (failure) {
    return (
      <Notice tone="bad" icon={CircleX} title={text.failed} links={links}>
        <Cause failure={failure} />
      </Notice>
    );
  }
  if (!lastRestart || hasEnded(state) || isInLoop) return null;
  const { time, delayMs } = lastRestart;
  if (state !== 'RESTARTING') {
    return (
      <Notice tone="neutral" icon={RotateCw} title={text.restarted(restarts)} links={links}>
        <div className={classes.line}>
          {text.latestFailure(formatTime(time))} {causeOf(lastRestart.failure)}
        </div>
      </Notice>
    );
  }
  return (
    <Notice tone="waiting" icon={RotateCw} title={text.restarting} links={links}>
      <Cause failure={lastRestart.failure}>
        <Detail label={text.failedAt}>{formatTime(time)}</Detail>
        <Detail label={text.nextTry}>{!isOnFlink && text.nextTryAt(formatTime(time + delayMs), restarts)}</Detail>
      </Cause>
    </Notice>
  );
}

/** In full on the job's first tab. The others need the room. */
function Cause({ failure, children }: { readonly failure: JobFailure; readonly children?: ReactNode }): ReactNode {
  if (!useMatch('/jobs/:jobId')) return <div className={classes.line}>{causeOf(failure)}</div>;
  return <FailureDetails failure={failure}>{children}</FailureDetails>;
}
