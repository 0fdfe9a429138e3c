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
  type Work,
} from '@millrace/core';
import { Meters } from '../signals/meter.ts';
import type { NodeIncidents } from '../subtask/incidents.ts';
import { type Branch, branch, withSignalsTo } from './branches.ts';
import { expand, type FunctionStep, fuse } from './functions.ts';
import { sinkOperator, type SinkOptions } from './sink-operator.ts';

export interface Chain {
  readonly head: Output & Pick<Operator, 'prefetch' | 'secondRecord'>;
  /** By node, producers first. Maps, filters and flatMaps have none. */
  readonly operators: ReadonlyMap<number, Operator>;
  readonly headOperator: Operator | undefined;
  /** A sink's counts the records that it has written. A source's is left to the loop that reads it. */
  readonly meters: Meters;
  /** Whether the node's input is one lane, whatever the subtask's is. */
  followsMerger(node: number): boolean;
  /** Tells the operators that see the subtask's lanes, in order with the records. */
  tellOfLane(tell: (operator: Operator) => void): void;
}

/** What reads a node's main output, or one of its side outputs. */
interface Reader extends Branch {
  readonly sideOutput: string | undefined;
}

export interface ChainHost {
  readonly flow: Flow;
  contextOf(node: number): Omit<OperatorContext, 'sideOutput'>;
  sinkOptionsOf(node: number): Pick<SinkOptions, 'context' | 'onPrepared'>;
  incidentsOf(node: number): NodeIncidents;
  /** The ways out of the chain for a node's results. */
  exitsOf(node: number): readonly Reader[];
}

function asOneLane({ areOrdered, areReadInTurn }: Lanes): Lanes {
  return {
    count: 1,
    areOrdered: areOrdered && !areReadInTurn,
    hasBacklog: () => false,
    newTimes: () => [NO_WATERMARK],
  };
}

function onlyReads(work: Work): boolean {
  return work.kind === 'sink' || (work.kind === 'operator' && work.onlyReads === true);
}

export function buildChain(plan: Plan, nodes: readonly number[], host: ChainHost): Chain {
  const built = new Map<number, Operator>();
  const meters = new Meters();
  const consumersOf = (node: number): number[] =>
    nodes.filter((other) => plan.nodes[other].isChained && plan.nodes[other].inputs[0].from === node);

  function followsMerger(node: number): boolean {
    const { isChained, inputs } = plan.nodes[node];
    if (!isChained) return false;
    const { work } = plan.nodes[inputs[0].from];
    return (work.kind === 'operator' && work.mergesLanes === true) || followsMerger(inputs[0].from);
  }

  /** By side output; the main one is under `undefined`. */
  function outputsOf(node: number): Map<string | undefined, Output> {
    const chained = consumersOf(node).map((consumer): Reader => ({
      output: entryOf(consumer),
      onlyReads: onlyReads(plan.nodes[consumer].work),
      sideOutput: plan.nodes[consumer].inputs[0].sideOutput,
    }));
    const readers = [...host.exitsOf(node), ...chained];
    const names = new Set([undefined, ...readers.map(({ sideOutput }) => sideOutput)]);
    const readersOf = (name: string | undefined): Reader[] => readers.filter(({ sideOutput }) => sideOutput === name);
    return new Map(Array.from(names, (name) => [name, branch(readersOf(name), host.incidentsOf(node))]));
  }

  function outputOf(node: number): Output {
    return outputsOf(node).get(undefined)!;
  }

  function surroundingsOf(node: number): Omit<FunctionStep, 'kind' | 'fn'> {
    const { reject, skipsFailures, opened } = host.contextOf(node);
    return { reject, skipsFailures, meter: meters.of(node), opened: plan.nodes[node].hooks && opened };
  }

  function fusibleStep(node: number): FunctionStep | undefined {
    const { work } = plan.nodes[node];
    return work.kind === 'map' || work.kind === 'filter' ? { ...work, ...surroundingsOf(node) } : undefined;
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
      const { record, secondRecord, prefetch, watermark = output.watermark, idle = output.idle } = operator;
      return { record, secondRecord, prefetch, watermark, idle };
    };
    switch (work.kind) {
      case 'source':
        return outputOf(node);
      case 'map':
      case 'filter':
        return fuseFrom(node, [fusibleStep(node)!]);
      case 'flatMap':
        return expand({ ...work, ...surroundingsOf(node) }, outputOf(node), host.flow);
      case 'operator': {
        const outputs = new Map(
          Array.from(outputsOf(node), ([name, next]) => [name, meters.of(node, name).before(next)]),
        );
        const output = withSignalsTo([...outputs.values()], outputs.get(undefined)!);
        const context = host.contextOf(node);
        const lanes = followsMerger(node) ? asOneLane(context.lanes) : context.lanes;
        try {
          return adopt(
            work.create({ ...context, lanes, sideOutput: (name) => outputs.get(name)?.record }, output),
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
          tally: meters.of(node),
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
    headOperator: operators.get(nodes[0]),
    meters,
    followsMerger,
    tellOfLane(tell) {
      for (const [node, operator] of operators) if (!followsMerger(node)) host.flow.inOrder(() => tell(operator));
    },
  };
}
