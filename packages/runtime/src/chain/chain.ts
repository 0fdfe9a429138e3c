// A chain is the part of a subtask that handles records: its steps, calling each other directly. It knows nothing of
// rings or threads. It is fed through `head`, and sends through whatever outputs its host gives it.

import type { Flow, Operator, OperatorContext, Output, Plan } from '@millrace/core';
import type { NodeIncidents } from '../subtask/incidents.ts';
import { type Branch, branch } from './branches.ts';
import { expand, type FunctionStep, fuse } from './functions.ts';
import { sinkOperator } from './sink-operator.ts';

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
  incidentsOf(node: number): NodeIncidents;
  /** The ways out of the chain for a node's results. */
  exitsOf(node: number): readonly Output[];
}

export function buildChain(plan: Plan, nodes: readonly number[], host: ChainHost): Chain {
  const built = new Map<number, Operator>();
  const tally = { written: 0 };
  const consumersOf = (node: number): number[] =>
    nodes.filter((other) => plan.nodes[other].isChained && plan.nodes[other].inputs[0].from === node);

  function outputOf(node: number): Output {
    const exits = host.exitsOf(node).map((output): Branch => ({ output, onlyReads: true }));
    const chained = consumersOf(node).map((consumer): Branch => ({
      output: entryOf(consumer),
      onlyReads: plan.nodes[consumer].work.kind === 'sink',
    }));
    return branch([...exits, ...chained], host.incidentsOf(node));
  }

  function fusibleStep(node: number): FunctionStep | undefined {
    const { work } = plan.nodes[node];
    return work.kind === 'map' || work.kind === 'filter'
      ? { ...work, reject: host.incidentsOf(node).reject }
      : undefined;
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
        return expand({ ...work, reject: host.incidentsOf(node).reject }, outputOf(node), host.flow);
      case 'operator': {
        const output = outputOf(node);
        return adopt(work.create(host.contextOf(node), output), output);
      }
      case 'sink': {
        const sink = sinkOperator(
          work.sink,
          host.contextOf(node),
          host.incidentsOf(node),
          tally,
          plan.bufferTimeout === 0,
        );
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
      for (const operator of operators.values()) host.flow.inOrder(() => operator.laneEnded?.(lane));
    },
  };
}
