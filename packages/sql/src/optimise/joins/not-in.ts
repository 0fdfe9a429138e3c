// `a NOT IN (SELECT b …)` drops a row for a b that equals its a, and also for any b at all if either is NULL. As one
// join that has no key, so all pairs would be compared. The first reason makes a join with a key. For the second, the
// right has at most two different rows: b is NULL, or it is not.

import { ColumnMaker } from '../../plan/columns.ts';
import { allOf, asCall, callOf, conjunctsOf, type Expression } from '../../plan/expression.ts';
import { type Join, LEFT, RIGHT, type Side } from '../../plan/joins.ts';
import { equalityOf } from './keys.ts';

/** The second of the two joins, whose left is the first. Undefined for any other join. */
export function splitNotIn(join: Join): Join | undefined {
  if (join.type !== 'anti') return undefined;
  const conditions = conjunctsOf(join.condition);
  const [test, ...more] = conditions.filter((condition) => notFalseOperand(condition));
  const equality = test && more.length === 0 ? equalityOf(notFalseOperand(test)!, join) : undefined;
  if (!equality) return undefined;

  const rest = conditions.filter((condition) => condition !== test);
  const [left, right] = join.inputs;
  const byValue = { ...join, fields: left.fields, condition: allOf([equality.condition, ...rest]) };
  const maker = new ColumnMaker();
  const isNull = (side: Side): Expression => callOf('IS NULL', [equality.operands[side]]);
  const eitherIsNull = equality.operands[RIGHT].type.nullable
    ? callOf('OR', [isNull(LEFT), maker.columnFor(isNull(RIGHT))])
    : isNull(LEFT);
  return { ...join, inputs: [byValue, maker.addTo(right)], condition: allOf([eitherIsNull, ...rest]) };
}

function notFalseOperand(condition: Expression): Expression | undefined {
  const negated = asCall(condition, 'NOT')?.args[0];
  const operand = negated && asCall(negated, 'IS FALSE')?.args[0];
  return operand && asCall(operand, '=');
}
