// A plan seen as it runs: chains of nodes (vertices), joined by exchanges.

import {
  type GraphStep,
  type GraphVertex,
  INTERNAL_STATE,
  type JobGraph,
  keyGroupOf,
  type Loop,
  type Plan,
  type PlanEdge,
  type PlanNode,
  subtaskOfKeyGroup,
  type Work,
} from '@millrace/core';
import { stagesOf } from './batch/stage-order.ts';
import { digest } from './digest.ts';

export interface Vertex {
  readonly index: number;
  readonly id: string;
  readonly parallelism: number;
  /** Indexes into the plan. The first is the chain's head, and producers come before their consumers. */
  readonly nodes: number[];
  readonly loop: Loop | undefined;
}

/** An edge of the plan between two vertices. */
export interface Exchange extends PlanEdge {
  readonly index: number;
  readonly producer: Vertex;
  readonly consumer: Vertex;
  /** A blocking one is stored whole before it is read. A feedback one leads back to the head of a loop. */
  readonly kind: 'pipelined' | 'blocking' | 'feedback';
  readonly isInLoop: boolean;
  /** Whether it queues on disk in place of pushing back, since its consumer may be waiting for its producer. */
  readonly spills: boolean;
}

export interface Topology {
  readonly plan: Plan;
  readonly vertices: readonly Vertex[];
  readonly exchanges: readonly Exchange[];
  readonly slots: number;
  /** In batch mode, the vertices that run together, in the order that they do. Otherwise empty. */
  readonly stages: readonly (readonly Vertex[])[];
}

export function topologyOf(plan: Plan): Topology {
  const vertices: Vertex[] = [];
  const vertexOfNode: Vertex[] = [];
  plan.nodes.forEach(({ isChained, inputs, parallelism, uid, name, loop }, node) => {
    if (!isChained)
      vertices.push({ index: vertices.length, id: digest(uid ?? [node, name]), parallelism, nodes: [], loop });
    vertexOfNode[node] = isChained ? vertexOfNode[inputs[0].from] : vertices.at(-1)!;
    vertexOfNode[node].nodes.push(node);
  });
  const exchanges = vertices
    .flatMap((consumer) => {
      const { inputs, feedback = [] } = plan.nodes[consumer.nodes[0]];
      return [...inputs, ...feedback].map((edge): Omit<Exchange, 'index'> => {
        const isInLoop = consumer.loop !== undefined && plan.nodes[edge.from].loop === consumer.loop;
        const kind = feedback.includes(edge) ? 'feedback' : plan.batch && !isInLoop ? 'blocking' : 'pipelined';
        const waitsItsTurn = plan.batch !== undefined && isInLoop && inputs.some(({ isSecond }) => isSecond);
        const spills = kind === 'feedback' || waitsItsTurn;
        return { ...edge, producer: vertexOfNode[edge.from], consumer, kind, isInLoop, spills };
      });
    })
    .map((exchange, index) => ({ ...exchange, index }));
  const unstaged = { plan, vertices, exchanges, slots: Math.max(...vertices.map((vertex) => vertex.parallelism)) };
  return { ...unstaged, stages: plan.batch ? stagesOf(unstaged) : [] };
}

/** Which of a keyed step's subtasks has the key with this hash. */
export function subtaskOfHash({ plan: { nodes, keyGroups } }: Topology, node: number, hash: number): number {
  return subtaskOfKeyGroup(keyGroupOf(hash, keyGroups), keyGroups, nodes[node].parallelism);
}

export function commits(work: Work): boolean {
  return work.kind === 'sink' && work.sink.commit !== undefined && work.sink.wantsCheckpoints !== false;
}

export function graphOf({ plan, vertices, exchanges, slots, stages }: Topology): JobGraph {
  return {
    name: plan.name,
    keyGroups: plan.keyGroups,
    slots,
    vertices: vertices.map((vertex) => {
      const operators = vertex.nodes.map((node) => plan.nodes[node].name);
      const edges = (isFeedback: boolean): GraphVertex['inputs'] =>
        exchanges
          .filter(({ consumer, kind }) => consumer === vertex && (kind === 'feedback') === isFeedback)
          .map(({ producer, partitioning }) => ({ id: producer.id, strategy: partitioning.strategy }));
      return {
        ...{ id: vertex.id, name: operators.join(' -> '), operators, parallelism: vertex.parallelism },
        inputs: edges(false),
        ...(edges(true).length > 0 && { feedback: edges(true) }),
        ...(plan.batch && { stage: stages.findIndex((stage) => stage.includes(vertex)) }),
      };
    }),
    steps: plan.nodes.map((planNode, node) => {
      const { index, nodes } = vertices.find(({ nodes }) => nodes.includes(node))!;
      return { ...stepOf(planNode), vertex: index, place: nodes.indexOf(node) };
    }),
  };
}

function stepOf({ name, uid, work, inputs, hasTimestamps, state }: PlanNode): Omit<GraphStep, 'vertex' | 'place'> {
  const entries = Object.entries(state?.entries ?? {})
    .filter(([name]) => !name.startsWith(INTERNAL_STATE))
    .map(([name, { kind, scope }]) => ({ name, kind, isKeyed: scope === 'table' || scope === 'panes' }));
  return {
    ...{ name, uid: uid ?? null, kind: work.kind, hasTimestamps },
    inputs: inputs.map(({ from, partitioning: { strategy }, sideOutput = null }) => ({
      step: from,
      strategy,
      sideOutput,
    })),
    ...(work.kind === 'source' && {
      isBounded: work.source.bounded,
      isPaced: work.source.paced ?? !work.source.bounded,
    }),
    ...(work.kind === 'sink' && { commits: commits(work) }),
    state: state ? { kind: state.kind, expires: state.expires ?? false, entries } : null,
  };
}

/** Equal for plans that can run together. Names are left out, since they may hold the time or a random id. */
export function fingerprintOf({ nodes, keyGroups, batch }: Plan): string {
  const structure = nodes.map(({ work, inputs, feedback = [], parallelism, isChained, hasTimestamps }) => [
    [work.kind, parallelism, isChained, hasTimestamps],
    [...inputs, ...feedback].map(({ from, partitioning, sideOutput, isSecond }) => [
      from,
      partitioning.strategy,
      sideOutput,
      isSecond,
    ]),
  ]);
  return digest([keyGroups, structure, batch !== undefined]);
}
