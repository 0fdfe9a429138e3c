import { Anchor, Button } from '@mantine/core';
import { Ban, CircleCheck, CircleDashed, CirclePlay, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Panel } from '../common/panel.tsx';
import { StateTag } from '../common/state-tag.tsx';
import { Tag, type TagProps } from '../common/tag.tsx';
import { useOverview } from '../live/hooks.ts';
import type { Step } from './run.ts';
import classes from './sql.module.css';
import { text } from './text.ts';

const LOOKS: Record<Step['state'], Omit<TagProps, 'label'>> = {
  waiting: { tone: 'neutral', icon: CircleDashed },
  running: { tone: 'good', icon: CirclePlay },
  done: { tone: 'accent', icon: CircleCheck },
  stopped: { tone: 'neutral', icon: Ban },
  failed: { tone: 'bad', icon: CircleX },
  skipped: { tone: 'neutral', icon: CircleDashed },
};

interface StepsProps {
  readonly steps: readonly Step[];
  /** The one whose result is on show. */
  readonly shown: number;
  readonly onShow: (index: number) => void;
}

export function Steps({ steps, shown, onShow }: StepsProps): ReactNode {
  return (
    <Panel title={text.statements}>
      <ol className={classes.steps}>
        {steps.map(({ statement, state, jobId, result }, index) => (
          <li key={index} aria-current={index === shown || undefined}>
            <span>
              <Tag {...LOOKS[state]} label={text.states[state]} />
            </span>
            <code>{statement.slice(0, 400)}</code>
            {jobId && index !== shown && <StepJob jobId={jobId} />}
            {result && index !== shown && (
              <Button size="compact-xs" variant="default" onClick={() => onShow(index)}>
                {text.showResult}
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function StepJob({ jobId }: { readonly jobId: string }): ReactNode {
  const job = useOverview()?.jobs.find(({ id }) => id === jobId);
  return (
    <span className={classes.job}>
      <NewTabLink to={`/jobs/${jobId}`}>{text.job(jobId.slice(0, 8))}</NewTabLink>
      {job && <StateTag state={job.state} />}
    </span>
  );
}

/** Leaving this page would end its query, and lose its results. */
export function NewTabLink({ to, children }: { readonly to: string; readonly children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} to={to} target="_blank" title={text.newTab} size="sm" underline="always">
      {children}
    </Anchor>
  );
}
