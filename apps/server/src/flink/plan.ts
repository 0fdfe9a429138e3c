import type { GraphVertex } from '@millrace/core';
import type { Plan } from '@millrace/protocol';
import { isBatch } from '../jobs/is-batch.ts';

type PlannedVertex = Pick<GraphVertex, 'id' | 'parallelism' | 'operators' | 'inputs' | 'feedback' | 'stage'>;

interface Planned {
  readonly id: string;
  readonly name: string;
  readonly vertices: readonly (PlannedVertex & { readonly strategy?: string })[];
}

export function jobPlan({ id: jid, name, vertices }: Planned): Plan {
  const stageOf = (vertexId: string): number | undefined => vertices.find(({ id }) => id === vertexId)?.stage;
  const edges = (inputs: GraphVertex['inputs'], stage: number | undefined): Plan['nodes'][number]['inputs'] =>
    inputs.map(({ id, strategy }, num) => ({
      ...{ num, id, ship_strategy: strategy },
      exchange: stageOf(id) === stage ? 'pipelined_bounded' : 'blocking',
    }));
  return {
    jid,
    name,
    type: isBatch({ vertices }) ? 'BATCH' : 'STREAMING',
    nodes: vertices.map(({ id, parallelism, operators, inputs, feedback, stage, strategy = '' }) => ({
      id,
      parallelism,
      operator: '',
      operator_strategy: strategy,
      description: operators.map((name, i) => `${i === 0 ? '' : '+- '}${escapeHtml(name)}<br/>`).join(''),
      ...(inputs.length > 0 && { inputs: edges(inputs, stage) }),
      ...(feedback && { feedback: edges(feedback, stage) }),
      optimizer_properties: {},
    })),
  };
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
