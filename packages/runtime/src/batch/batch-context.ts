import type { BatchContext, Side } from '@millrace/core';
import { openTable } from '@millrace/state';
import type { Temporaries } from '../subtask/temporaries.ts';
import type { Placement } from '../subtask/wiring.ts';
import { inputSizes } from './stage.ts';

export function batchContextOf(
  { topology, deployment: { stage }, vertex, subtask }: Placement,
  node: number,
  { openSpillFile, openState }: Temporaries,
): BatchContext | undefined {
  if (!stage) return undefined;
  const isHead = node === vertex.nodes[0];
  const choice = isHead ? stage.choices.get(vertex.index) : undefined;
  const inputs = isHead
    ? inputSizes(topology, vertex, stage.stored, [subtask], choice)
    : { first: undefined, second: undefined };
  const isConstant = (side: Side): boolean => vertex.loop !== undefined && inputs[side] !== undefined;
  return {
    ...{ inputs, choice, openSpillFile, openState, openTable, memoryBytes: stage.memoryBytes },
    isConstant: { first: isConstant('first'), second: isConstant('second') },
  };
}
