import type { Diagnosis, Edge, JobView, VertexView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { diagnosisTitle } from '../../common/diagnosis-title.ts';
import { useParameter } from '../../common/use-parameter.ts';
import { useDiagnoses } from '../../live/hooks.ts';
import { Diagram } from './diagram.tsx';
import { EdgeButton } from './edge-button.tsx';
import { headsFedBy } from './feedback.ts';
import classes from './graph.module.css';
import { Legend } from './legend.tsx';
import { openSize } from './subtask-list.tsx';
import { text } from './text.ts';
import { CARD_SIZE, VertexCard, type Condition } from './vertex-card.tsx';
import { VertexFinder } from './vertex-finder.tsx';

interface JobGraphProps {
  readonly job: JobView;
  readonly edges: readonly Edge[];
  readonly chosenId: string;
}

/** Fewer are found at a glance. */
const MANY_VERTICES = 6;

export function JobGraph({ job: { id: jobId, vertices }, edges, chosenId }: JobGraphProps): ReactNode {
  const [open = ''] = useParameter('open');
  const [edgeId] = useParameter('edge');
  const openIds = open.split(',');
  const diagnoses = useDiagnoses(jobId);
  const about = ({ id }: VertexView): Diagnosis[] => diagnoses.filter(({ evidence }) => evidence.vertexId === id);
  const conditions = new Map(vertices.map((vertex) => [vertex.id, conditionOf(vertex, about(vertex))]));
  const edgeInto = (at: number, input: number): Edge | undefined =>
    edges.filter(({ to, isChained }) => !isChained && to.vertexId === vertices[at].id).at(input);

  function drawVertex(at: number, isSimple: boolean): ReactNode {
    const vertex = vertices[at];
    const others = about(vertex).filter((diagnosis) => !isBottleneck(diagnosis));
    return (
      <VertexCard
        jobId={jobId}
        vertex={vertex}
        condition={conditions.get(vertex.id)}
        diagnosed={[...new Set(others.map(({ kind }) => diagnosisTitle(kind)))].join(' · ')}
        isChosen={vertex.id === chosenId}
        isOpen={openIds.includes(vertex.id)}
        isSimple={isSimple}
      />
    );
  }

  function drawLabel(at: number, input: number): ReactNode {
    const edge = edgeInto(at, input);
    return edge ? (
      <EdgeButton edge={edge} />
    ) : (
      <span className={classes.edgeLabel}>{vertices[at].inputs[input].strategy}</span>
    );
  }

  function edgeLook(at: number, input: number): 'full' | 'chosen' | undefined {
    if (edgeId !== undefined && edgeInto(at, input)?.id === edgeId) return 'chosen';
    const { id, inputs } = vertices[at];
    // Of a waiting vertex's edges, only those that lead to the bottleneck.
    return conditions.get(inputs[input].id) === 'backpressured' && conditions.get(id) ? 'full' : undefined;
  }

  return (
    <Diagram
      label={text.graph}
      shapes={vertices.map(({ id, inputs, parallelism }) => ({
        id,
        inputs: inputs.map((input) => input.id),
        feedsBackTo: headsFedBy(id, vertices),
        ...(openIds.includes(id) ? openSize(parallelism) : CARD_SIZE),
      }))}
      chosenId={chosenId}
      needsFigures={vertices.some(({ id }) => openIds.includes(id))}
      drawVertex={drawVertex}
      drawLabel={drawLabel}
      edgeLook={edgeLook}
    >
      <Legend />
      {vertices.length >= MANY_VERTICES && <VertexFinder vertices={vertices} conditions={conditions} />}
    </Diagram>
  );
}

/** Only the server can tell a bottleneck from the slowest step of a healthy job that runs flat out. */
function conditionOf({ metrics }: VertexView, diagnoses: readonly Diagnosis[]): Condition {
  if (diagnoses.some(isBottleneck)) return 'bottleneck';
  return metrics.backpressure === 'high' ? 'backpressured' : undefined;
}

function isBottleneck({ kind }: Diagnosis): boolean {
  return kind === 'backpressure' || kind === 'hot-key';
}
