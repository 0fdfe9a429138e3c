import { lazy, Suspense, type ReactNode } from 'react';
import { Loading } from '../../common/loading.tsx';
import { Pair } from '../../common/pair.tsx';
import { Panel } from '../../common/panel.tsx';
import { useParameter } from '../../common/use-parameter.ts';
import { vertexName } from '../../common/vertex-name.ts';
import { isOnFlink } from '../../flink/engine.ts';
import { useShownJob } from '../../live/hooks.ts';
import { useLive } from '../../live/use-live.ts';
import { VertexPanel } from '../vertex/vertex-panel.tsx';
import { Chain } from './chain.tsx';
import { EdgeRecords } from './edge-records.tsx';
import { JobGraph } from './job-graph.tsx';
import { LatestOutput } from './latest-output.tsx';
import { NoGraph } from './no-graph.tsx';
import { text } from './text.ts';
import { VertexTable } from './vertex-table.tsx';

const ThroughputChart = lazy(async () => ({
  default: (await import('../charts/throughput-chart.tsx')).ThroughputChart,
}));

export default function GraphTab(): ReactNode {
  const job = useShownJob();
  const [vertexId = job.failure?.vertexId] = useParameter('vertex');
  const [edgeId, chooseEdge] = useParameter('edge');
  const edges = useLive('GET /jobs/:jobId/edges', isOnFlink ? null : { params: { jobId: job.id } }).data?.edges ?? [];
  const vertex = job.vertices.find(({ id }) => id === vertexId) ?? job.vertices.at(0);
  if (vertex === undefined) return <NoGraph job={job} />;
  return (
    <>
      <JobGraph job={job} edges={edges} chosenId={vertex.id} />
      {edgeId !== undefined && edges.length > 0 && (
        <EdgeRecords
          key={edgeId}
          job={job}
          edge={edges.find(({ id }) => id === edgeId)}
          onClose={() => chooseEdge(undefined)}
        />
      )}
      <VertexPanel job={job} vertex={vertex} heading={<Chain vertex={vertex} edges={edges} />} />
      {!isOnFlink && (
        <Pair wider="second">
          <Panel title={text.throughput} subtitle={vertexName(vertex)}>
            <Suspense fallback={<Loading />}>
              <ThroughputChart job={job} vertexId={vertex.id} />
            </Suspense>
          </Panel>
          <LatestOutput jobId={job.id} />
        </Pair>
      )}
      <VertexTable job={job} chosenId={vertex.id} />
    </>
  );
}
