// A chain is the part of a subtask that handles records: its steps, calling each other directly. It knows nothing of
// rings or threads. It is fed through `head`, and sends through whatever outputs its host gives it.

import {
  type Flow,
  type Lanes,
  NO_WATERMARK,
  type Operator,
  type OperatorContext,
  type Output,
  type Plan,
} from '@millrace/core';
import type { NodeIncidents } from '../subtask/incidents.ts';
import { type Branch, branch } from './branches.ts';
import { expand, type FunctionStep, fuse } from './functions.ts';
import { sinkOperator, type SinkOptions } from './sink-operator.ts';

export interface Chain {
  readonly head: Output & Pick<Operator, 'prefetch'>;
  /** By node, producers first. Maps, filters and flatMaps have none. */
  readonly operators: ReadonlyMap<number, Operator>;
  /** Records written to sinks. */
  readonly tally: { written: number };
  laneEnded(lane: number): void;
}

export interface ChainHost {
  readonly flow: Flow;
  contextOf(node: number): OperatorContext;
  sinkOptionsOf(node: number): Pick<SinkOptions, 'context' | 'onPrepared'>;
  incidentsOf(node: number): NodeIncidents;
  /** The ways out of the chain for a node's results. */
  exitsOf(node: number): readonly Branch[];
}

const ONE_LANE: Lanes = {
  count: 1,
  areOrdered: true,
  hasBacklog: () => false,
  newTimes: () => Float64Array.of(NO_WATERMARK),
};

export function buildChain(plan: Plan, nodes: readonly number[], host: ChainHost): Chain {
  const built = new Map<number, Operator>();
  const tally = { written: 0 };
  const consumersOf = (node: number): number[] =>
    nodes.filter((other) => plan.nodes[other].isChained && plan.nodes[other].inputs[0].from === node);

  function followsMerger(node: number): boolean {
    const { isChained, inputs } = plan.nodes[node];
    if (!isChained) return false;
    const { work } = plan.nodes[inputs[0].from];
    return (work.kind === 'operator' && work.mergesLanes === true) || followsMerger(inputs[0].from);
  }

  function outputOf(node: number): Output {
    const exits = host.exitsOf(node);
    const chained = consumersOf(node).map((consumer): Branch => ({
      output: entryOf(consumer),
      onlyReads: plan.nodes[consumer].work.kind === 'sink',
    }));
    return branch([...exits, ...chained], host.incidentsOf(node));
  }

  function rejectionOf(node: number): Omit<FunctionStep, 'kind' | 'fn'> {
    return { reject: host.incidentsOf(node).reject, skipsFailures: plan.nodes[node].skipsFailures };
  }

  function fusibleStep(node: number): FunctionStep | undefined {
    const { work } = plan.nodes[node];
    return work.kind === 'map' || work.kind === 'filter' ? { ...work, ...rejectionOf(node) } : undefined;
  }

  function fuseFrom(node: number, steps: readonly FunctionStep[]): Output {
    const consumers = consumersOf(node);
    const next = consumers.length === 1 && host.exitsOf(node).length === 0 && fusibleStep(consumers[0]);
    return next ? fuseFrom(consumers[0], [...steps, next]) : fuse(steps, outputOf(node));
  }

  function entryOf(node: number): Chain['head'] {
    const { work } = plan.nodes[node];
    const adopt = (operator: Operator, output: Output): Chain['head'] => {
      built.set(node, operator);
      const { record, prefetch, watermark = output.watermark, idle = output.idle } = operator;
      return { record, prefetch, watermark, idle };
    };
    switch (work.kind) {
      case 'source':
        return outputOf(node);
      case 'map':
      case 'filter':
        return fuseFrom(node, [fusibleStep(node)!]);
      case 'flatMap':
        return expand({ ...work, ...rejectionOf(node) }, outputOf(node), host.flow);
      case 'operator': {
        const output = outputOf(node);
        try {
          return adopt(
            work.create({ ...host.contextOf(node), ...(followsMerger(node) && { lanes: ONE_LANE }) }, output),
            output,
          );
        } catch (error) {
          return host.incidentsOf(node).fail(error);
        }
      }
      case 'sink': {
        const sink = sinkOperator(work.sink, {
          ...host.sinkOptionsOf(node),
          flow: host.flow,
          incidents: host.incidentsOf(node),
          tally,
          writesEachRecord: plan.bufferTimeout === 0,
        });
        return adopt(sink, outputOf(node));
      }
    }
  }

  const head = entryOf(nodes[0]);
  const operators = new Map([...built].sort(([a], [b]) => a - b));
  return {
    head,
    operators,
    tally,
    laneEnded(lane) {
      for (const [node, { laneEnded }] of operators)
        if (laneEnded && !followsMerger(node)) host.flow.inOrder(() => laneEnded(lane));
    },
  };
}
