import type { VertexView } from '@millrace/protocol/client';
import { Handle, Position, type NodeProps } from '@xyflow/react';
import { Funnel, Hourglass } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { Link } from 'react-router';
import { isHeldBack } from '../../common/bottlenecks.ts';
import { formatCount, formatRate, formatWatermark } from '../../common/format.ts';
import { Meter } from '../../common/meter.tsx';
import { StateTag } from '../../common/state-tag.tsx';
import { Tag } from '../../common/tag.tsx';
import { vertexName } from '../../common/vertex-name.ts';
import { vertexLink } from '../vertex-link.ts';
import { GraphContext } from './graph-context.ts';
import classes from './graph.module.css';

type Condition = 'bottleneck' | 'backpressured' | undefined;

export function VertexNode({ id, sourcePosition, targetPosition }: NodeProps): ReactNode {
  const { vertices, chosenId, bottleneckIds } = use(GraphContext);
  const vertex = vertices.get(id)!;
  const { metrics, state } = vertex;
  const condition: Condition = bottleneckIds.includes(id)
    ? 'bottleneck'
    : isHeldBack(vertex)
      ? 'backpressured'
      : undefined;
  const running = state === 'RUNNING';
  return (
    <>
      <Handle type="target" position={targetPosition ?? Position.Left} className={classes.handle} />
      <Link
        to={vertexLink(id)}
        replace
        draggable={false}
        className={classes.vertex}
        aria-current={id === chosenId}
        data-condition={condition}
      >
        <div className={classes.name} title={vertexName(vertex)}>
          {vertexName(vertex)}
        </div>
        <div className={classes.status}>
          <ConditionTag vertex={vertex} condition={condition} />
          <span>Parallelism {vertex.parallelism}</span>
        </div>
        <dl className={classes.figures}>
          <dt>In</dt>
          <dd>{running ? formatRate(metrics.recordsInPerSecond) : formatCount(metrics.recordsIn)}</dd>
          <dt>Out</dt>
          <dd>{running ? formatRate(metrics.recordsOutPerSecond) : formatCount(metrics.recordsOut)}</dd>
          <dt>Busy</dt>
          <dd>
            <Meter tone={condition === 'bottleneck' ? 'bad' : 'accent'} ratio={metrics.busyRatio} state={state} />
          </dd>
          <dt>Backpressured</dt>
          <dd>
            <Meter tone="waiting" ratio={metrics.backpressuredRatio} state={state} />
          </dd>
          <dt>Watermark</dt>
          <dd className={classes.watermark}>{formatWatermark(metrics.watermark)}</dd>
        </dl>
      </Link>
      <Handle type="source" position={sourcePosition ?? Position.Right} className={classes.handle} />
    </>
  );
}

function ConditionTag({
  vertex,
  condition,
}: {
  readonly vertex: VertexView;
  readonly condition: Condition;
}): ReactNode {
  if (condition === 'bottleneck') return <Tag tone="bad" icon={Funnel} label="Bottleneck" />;
  if (condition === 'backpressured') return <Tag tone="waiting" icon={Hourglass} label="Backpressured" />;
  return <StateTag state={vertex.state} />;
}
