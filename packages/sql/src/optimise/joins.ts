// Chooses how each join runs. One whose condition fits no cheaper kind is a regular join, which is right for any.

import type { SqlContext } from '../library.ts';
import { allOf, conjunctsOf, isVolatile } from '../plan/expression.ts';
import { type Join, LEFT, RIGHT } from '../plan/joins.ts';
import { propertiesOf } from '../plan/properties.ts';
import { type Relation, withInputs } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { awaits, liftAsyncCalls, refuseAsyncCalls } from './joins/async-calls.ts';
import { asIntervalJoin } from './joins/interval.ts';
import { equalitiesOf, keyed } from './joins/keys.ts';
import { splitNotIn } from './joins/not-in.ts';
import { asOfJoin } from './joins/temporal.ts';
import { asWindowJoin } from './joins/window.ts';
import type { Rules } from './rules.ts';

export const JOIN_RULES: Rules = { rewrite, check };

function rewrite(node: Relation, context: SqlContext): Relation {
  if (node.kind === 'project' || node.kind === 'filter') return liftAsyncCalls(node, context);
  const isInner = node.kind === 'join' ? node.type === 'inner' : node.kind === 'lateral' && !node.isOuter;
  if (isInner && 'condition' in node && awaits(node.condition, context)) {
    const conditions = conjunctsOf(node.condition);
    const slow = conditions.filter((condition) => awaits(condition, context));
    const quick = { ...node, condition: allOf(conditions.filter((condition) => !slow.includes(condition))) };
    const inputs = [rewrite(quick, context)] as const;
    return liftAsyncCalls({ kind: 'filter', inputs, fields: node.fields, condition: allOf(slow) }, context);
  }
  return node.kind === 'join' ? chosen(node, context) : node;
}

function chosen(join: Join, context: SqlContext): Relation {
  if (join.asOf) return asOfJoin(join, join.asOf, context);
  const split = splitNotIn(join);
  if (split) return chosen(withInputs(split, [rewrite(split.inputs[LEFT], context), split.inputs[RIGHT]]), context);
  const timed = asWindowJoin(join) ?? asIntervalJoin(join);
  const hint = context.settings.isBatch ? join.hint : undefined;
  return timed ?? { ...keyed(join, equalitiesOf(join)), kind: 'regularJoin', stateTtls: join.stateTtls, hint };
}

function check(node: Relation, context: SqlContext): void {
  refuseAsyncCalls(node, context);
  if (
    node.kind === 'regularJoin' &&
    isVolatile(node.condition) &&
    node.inputs.some((input) => propertiesOf(input).isUpdating)
  ) {
    throw new SqlError(
      'The condition of this join may give another answer each time, so the pairs of a row that is updated or deleted ' +
        'could not be found again. Compute that value in a subquery whose rows are only inserted',
      node.at,
    );
  }
}
