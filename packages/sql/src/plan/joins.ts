// The nodes that pair rows.

import type { Call, Expression, Field } from './expression.ts';
import { type Properties, UNTIMED } from './properties.ts';
import type { Node, Relation } from './relation.ts';

/** `semi` and `anti` give the left rows that have a match, or have none. */
export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

/** A join as the validator writes it. The optimiser chooses how it runs. */
export interface Join extends Node<readonly [Relation, Relation]> {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly condition: Expression;
  /** FOR SYSTEM_TIME AS OF, over the left's columns. No filter is moved into the right of such a join. */
  readonly asOf?: Expression;
  /** From a STATE_TTL hint: milliseconds for each side. */
  readonly stateTtls?: readonly (number | undefined)[];
}

/** Each row with the results of a table function, or of UNNEST, of its columns. */
export interface Lateral extends Node {
  readonly kind: 'lateral';
  readonly call: Call;
  readonly results: readonly Field[];
  /** The field that numbers a row's results from 1. */
  readonly ordinality?: Field;
  readonly condition: Expression;
  /** Whether a row with no result that meets the condition is kept, with NULLs. */
  readonly isOuter: boolean;
}

export type JoinRelation = Join | Lateral;

export function joinProperties(node: JoinRelation, inputs: readonly Properties[]): Properties {
  if (node.kind === 'lateral') return { ...inputs[0], uniqueKeys: [], usesTime: false };
  const takesBack = node.type !== 'inner' && node.type !== 'semi';
  return {
    ...UNTIMED,
    isBounded: inputs.every((input) => input.isBounded),
    isUpdating: takesBack || inputs.some((input) => input.isUpdating),
    uniqueKeys: [],
  };
}
