// What sets a node of a batch plan apart.

import type { ColumnId } from './expression.ts';
import { keepsUnpaired, otherSide, type Side } from './joins.ts';
import type { Properties, Role } from './properties.ts';
import type { Relation } from './relation.ts';

/** How a node runs in batch mode, as EXPLAIN says it. One with none has the operator that it has in a stream. */
export type BatchMethod =
  ('combine, then hash' | 'hash' | 'sort' | 'count') | ('chosen by size' | 'broadcast' | 'sort-merge' | 'nested loop');

/** It takes no row back and waits for no watermark. No row is late, so a time stays one wherever it is not NULL. */
export function batchProperties(node: Relation, inputs: readonly Properties[], own: Properties): Properties {
  const isPadded = (side: number): boolean =>
    node.kind === 'regularJoin' && keepsUnpaired(node.type, otherSide(side as Side));
  const keepsRows = node.kind !== 'regularJoin' && node.kind !== 'aggregate';
  const roles = inputs.flatMap(({ roles }, side): [ColumnId, Role][] =>
    isPadded(side) ? [] : [...roles].filter(([, role]) => keepsRows || role.window !== undefined),
  );
  return { isBounded: true, isUpdating: false, usesTime: false, uniqueKeys: own.uniqueKeys, roles: new Map(roles) };
}
