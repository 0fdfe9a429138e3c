import type { SqlContext } from '../../library.ts';
import { allOf, callOf, columnOf, conjunctsOf, type Expression, TRUE } from '../../plan/expression.ts';
import { both, givesLeftOnly, keepsUnpaired, type RegularJoin, RIGHT, type Side } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { filtered, type Relation } from '../../plan/relation.ts';
import { batchAggregate } from './aggregates.ts';

/** Rows that can have no partner and are no result are dropped before the exchange. */
export function batchJoin(node: RegularJoin, context: SqlContext): RegularJoin {
  const { type, keys, sideConditions } = node;
  const isKept = both((side) => keepsUnpaired(type, side));
  const ofKept = both((side) => (isKept[side] ? conjunctsOf(sideConditions[side]) : []));
  const conditions = [...ofKept.flat(), ...conjunctsOf(node.condition)];
  const inputs = both((side) => {
    const input = node.inputs[side];
    if (isKept[side]) return input;
    const rows = filtered(input, [...keyIsKnown(node, side), ...conjunctsOf(sideConditions[side])]);
    // Each left row may be tested against all the right ones of its key, so repeats would multiply the work.
    const isSet = side === RIGHT && givesLeftOnly(type) && (conditions.length > 0 || keys.length === 0);
    return isSet ? withoutRepeats(rows, context) : rows;
  });
  const hint = isUsable(node) ? node.hint : undefined;
  return {
    ...{ ...node, inputs, hint, stateTtls: undefined },
    ...{ sideConditions: [TRUE, TRUE], condition: allOf(conditions) },
    method: keys.length === 0 ? 'nested loop' : (hint?.strategy ?? 'chosen by size'),
  };
}

function keyIsKnown({ keys }: RegularJoin, side: Side): Expression[] {
  return keys.flatMap(({ columns, matchesNull }) =>
    matchesNull || !columns[side].type.nullable ? [] : callOf('NOT', [callOf('IS NULL', [columns[side]])]),
  );
}

function withoutRepeats(input: Relation, context: SqlContext): Relation {
  const { fields } = input;
  if (propertiesOf(input).uniqueKeys.length > 0) return input;
  if (fields.length === 0)
    return { kind: 'sort', inputs: [input], fields, orderBy: [], offset: 0, limit: 1, method: 'count' };
  return batchAggregate({ kind: 'aggregate', inputs: [input], fields, keys: fields.map(columnOf), calls: [] }, context);
}

/** As in Flink, a hint that does not suit the join is passed over. */
function isUsable({ hint, type, keys }: RegularJoin): boolean {
  if (!hint) return false;
  return hint.strategy === 'broadcast' ? !keepsUnpaired(type, hint.side) : keys.length > 0;
}
