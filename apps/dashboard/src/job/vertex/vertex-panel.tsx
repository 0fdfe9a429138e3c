import type { JobView, VertexView } from '@millrace/protocol/client';
import { lazy, Suspense, useEffect, useRef, type ComponentType, type ReactNode } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';
import { Loaded } from '../../common/loaded.tsx';
import { Loading } from '../../common/loading.tsx';
import { Panel } from '../../common/panel.tsx';
import { ParameterTabs } from '../../common/tabs.tsx';
import { useParameter } from '../../common/use-parameter.ts';
import { onFlinkOnly } from '../../flink/engine.ts';
import { AccumulatorsView } from './accumulators-view.tsx';
import { BackpressureView } from './backpressure-view.tsx';
import type { ViewProps } from './subtask-table.tsx';
import { SubtasksView } from './subtasks-view.tsx';
import { text } from './text.ts';
import { useSubtasks } from './use-subtasks.ts';
import { WatermarksView } from './watermarks-view.tsx';

type View = keyof typeof text.views;

const VIEWS: Record<View, ComponentType<ViewProps>> = {
  subtasks: SubtasksView,
  watermarks: WatermarksView,
  backpressure: BackpressureView,
  accumulators: AccumulatorsView,
  metrics: lazy(() => import('./metrics/metrics-view.tsx')),
  flame: lazy(() => import('./flame/flame-view.tsx')),
};

const TABS = onFlinkOnly(text.views, ['subtasks', 'watermarks', 'backpressure']);

interface VertexPanelProps {
  readonly job: JobView;
  readonly vertex: VertexView;
  /** Names the vertex. */
  readonly heading: ReactNode;
}

export function VertexPanel({ job, vertex, heading }: VertexPanelProps): ReactNode {
  const [asked = ''] = useParameter('view');
  const view = Object.hasOwn(TABS, asked) ? (asked as View) : 'subtasks';
  const Shown = VIEWS[view];
  const { key } = useLocation();
  // Choices on this page replace the address. A link from elsewhere, as from a diagnosis, must bring its view on show.
  const isSentHere = useNavigationType() === NavigationType.Push && asked !== '';
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => void (isSentHere && start.current?.scrollIntoView({ block: 'center' })), [isSentHere, key]);
  return (
    <Panel title={text.vertex} actions={heading}>
      <ParameterTabs label={text.vertex} parameter="view" chosen={view} tabs={TABS} />
      <div ref={start} />
      <Suspense fallback={<Loading />}>
        <Loaded from={useSubtasks(job.id, vertex.id)}>
          {({ subtasks }) => <Shown key={vertex.id} job={job} vertex={vertex} subtasks={subtasks} />}
        </Loaded>
      </Suspense>
    </Panel>
  );
}
