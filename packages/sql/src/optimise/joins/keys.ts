import { ColumnMaker } from '../../plan/columns.ts';
import { allOf, asCall, columnsIn, conjunctsOf, type Expression, isVolatile, usesOnly } from '../../plan/expression.ts';
import { type Both, both, type Join, type Keyed, LEFT, RIGHT, type Side } from '../../plan/joins.ts';

/** A condition that an expression of the left equals one of the right. */
export interface Equality {
  readonly condition: Expression;
  readonly operands: Both<Expression>;
  readonly matchesNull: boolean;
}

export function equalitiesOf(join: Join): Equality[] {
  return conjunctsOf(join.condition).flatMap((condition) => equalityOf(condition, join) ?? []);
}

export function equalityOf(condition: Expression, join: Join): Equality | undefined {
  const negated = asCall(condition, 'NOT')?.args[0];
  const call = negated ? asCall(negated, 'IS DISTINCT FROM') : asCall(condition, '=');
  const operands = call && both((side) => call.args.find((arg) => isOfSide(arg, join, side)));
  if (!operands?.[LEFT] || !operands[RIGHT]) return undefined;
  return { condition, operands: [operands[LEFT], operands[RIGHT]], matchesNull: negated !== undefined };
}

/** The join with `equalities` as its keys. The conditions in `enforced` are left to the caller. */
export function keyed(join: Join, equalities: readonly Equality[], enforced: readonly Expression[] = []): Keyed {
  const makers = both(() => new ColumnMaker());
  const keys = equalities.map(({ operands, matchesNull }) => ({
    columns: both((side) => makers[side].columnFor(operands[side])),
    matchesNull,
  }));
  const taken = new Set([...enforced, ...equalities.map(({ condition }) => condition)]);
  const rest = conjunctsOf(join.condition).filter((condition) => !taken.has(condition));
  const own = both((side) => rest.filter((condition) => isOfSide(condition, join, side)));
  return {
    ...{ type: join.type, fields: join.fields, at: join.at, keys },
    inputs: both((side) => makers[side].addTo(join.inputs[side])),
    sideConditions: both((side) => allOf(own[side])),
    condition: allOf(rest.filter((condition) => !own.flat().includes(condition))),
  };
}

function isOfSide(expression: Expression, { inputs }: Join, side: Side): boolean {
  return columnsIn(expression).length > 0 && usesOnly(expression, inputs[side].fields) && !isVolatile(expression);
}
