import { UnstyledButton } from '@mantine/core';
import type { VertexView } from '@millrace/protocol/client';
import { ChevronDown, ChevronUp, Funnel, Hourglass, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { formatPercent, formatWatermark } from '../../common/format.ts';
import { Meter } from '../../common/meter.tsx';
import { stateLook } from '../../common/state-tag.tsx';
import { Tag, type TagProps } from '../../common/tag.tsx';
import { toneStyle } from '../../common/tone.ts';
import { useParameter } from '../../common/use-parameter.ts';
import { vertexName } from '../../common/vertex-name.ts';
import { formatFlow } from '../vertex/flow.ts';
import { text as figures } from '../vertex/text.ts';
import { useVertexLink } from '../vertex/use-vertex-link.ts';
import { shadeStyle } from './shade.ts';
import { SubtaskList } from './subtask-list.tsx';
import { text } from './text.ts';
import classes from './vertex-card.module.css';

export type Condition = 'bottleneck' | 'backpressured' | undefined;

interface VertexCardProps {
  readonly jobId: string;
  readonly vertex: VertexView;
  readonly condition: Condition;
  /** The titles of the other diagnoses that name it. */
  readonly diagnosed: string;
  readonly isChosen: boolean;
  readonly isOpen: boolean;
  readonly isSimple: boolean;
}

export const CARD_SIZE = { width: 272, height: 212 };

const LOOKS: Record<NonNullable<Condition>, TagProps> = {
  bottleneck: { tone: 'bad', icon: Funnel, label: text.bottleneck },
  backpressured: { tone: 'waiting', icon: Hourglass, label: figures.backpressured },
};

export const VertexCard = memo(function VertexCard(props: VertexCardProps): ReactNode {
  const { jobId, vertex, condition, diagnosed, isChosen, isOpen, isSimple } = props;
  const linkTo = useVertexLink();
  const look = condition ? LOOKS[condition] : stateLook(vertex.state);
  const mark = diagnosed && (
    <span className={classes.mark} style={toneStyle('waiting')} role="img" aria-label={diagnosed} title={diagnosed}>
      <TriangleAlert size="1.25em" />
    </span>
  );
  return (
    <div className={classes.card} style={shadeStyle(vertex.metrics)}>
      <Link
        to={linkTo(vertex.id)}
        replace
        preventScrollReset
        draggable={false}
        className={classes.face}
        aria-current={isChosen || undefined}
        data-condition={condition}
      >
        <div className={classes.name} title={vertexName(vertex)}>
          {vertexName(vertex)}
        </div>
        {isSimple ? (
          <div className={classes.gist}>
            <div>
              {formatFlow(vertex, 'recordsIn')} {mark}
            </div>
            {condition || vertex.state !== 'RUNNING'
              ? look.label
              : `${figures.busy} ${formatPercent(vertex.metrics.busyRatio)}`}
          </div>
        ) : (
          <div className={classes.status}>
            <Tag {...look} />
            {mark}
            <span className={classes.parallelism}>{text.parallelismOf(vertex.parallelism)}</span>
          </div>
        )}
        {!isSimple && !isOpen && <Figures vertex={vertex} condition={condition} />}
      </Link>
      {!isSimple && isOpen && <SubtaskList jobId={jobId} vertex={vertex} isChosen={isChosen} />}
      {!isSimple && <Opener vertex={vertex} isOpen={isOpen} />}
    </div>
  );
});

function Figures({ vertex, condition }: Pick<VertexCardProps, 'vertex' | 'condition'>): ReactNode {
  const { metrics, state, stage, strategy } = vertex;
  return (
    <dl className={classes.figures}>
      <dt>{text.in}</dt>
      <dd>{formatFlow(vertex, 'recordsIn')}</dd>
      <dt>{text.out}</dt>
      <dd>{formatFlow(vertex, 'recordsOut')}</dd>
      <dt>{figures.busy}</dt>
      <dd>
        <Meter tone={condition === 'bottleneck' ? 'bad' : 'accent'} ratio={metrics.busyRatio} state={state} />
      </dd>
      <dt>{figures.backpressured}</dt>
      <dd>
        <Meter tone="waiting" ratio={metrics.backpressuredRatio} state={state} />
      </dd>
      <dt>{stage === undefined ? figures.watermark : text.stage(stage + 1)}</dt>
      <dd className={classes.watermark} title={strategy}>
        {stage === undefined ? formatWatermark(metrics.watermark) : strategy}
      </dd>
    </dl>
  );
}

function Opener({ vertex: { id, parallelism }, isOpen }: Pick<VertexCardProps, 'vertex' | 'isOpen'>): ReactNode {
  const [open] = useParameter('open');
  const linkTo = useVertexLink();
  const navigate = useNavigate();
  const others = open?.split(',').filter((other) => other !== id) ?? [];
  const to = linkTo(id, { open: (isOpen ? others : [...others, id]).join(',') || undefined });
  return (
    <UnstyledButton
      className={classes.opener}
      aria-expanded={isOpen}
      onClick={() => void navigate(to, { replace: true, preventScrollReset: true })}
    >
      {isOpen ? text.hideSubtasks : text.showSubtasks(parallelism)}
      {isOpen ? <ChevronUp size={13} /> : <ChevronDown size={13} />}
    </UnstyledButton>
  );
}
