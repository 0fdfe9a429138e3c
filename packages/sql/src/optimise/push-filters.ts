// Moves each condition as near to the sources as it can go without changing the answer.

import type { SqlContext } from '../library.ts';
import {
  allOf,
  asCall,
  type ColumnId,
  columnOf,
  columnsIn,
  conjunctsOf,
  type Expression,
  type Field,
  hasField,
  isVolatile,
  partsOf,
  substitute,
  usesOnly,
} from '../plan/expression.ts';
import type { Join, JoinType } from '../plan/joins.ts';
import { filtered, type Project, type Relation, withInputs } from '../plan/relation.ts';
import { fold } from './fold.ts';
import { inConnectedOrder, withCommonPartsOut } from './join-order.ts';

type Conditions = readonly Expression[];

/** A condition grows by each definition that is put into it, which over many layers can multiply. */
const MAX_GROWN_PARTS = 1000;

export function pushFilters(node: Relation, context: SqlContext, conditions: Conditions = []): Relation {
  if (node.kind === 'filter')
    return pushFilters(node.inputs[0], context, [...partsToMove(node.condition), ...conditions]);
  if (node.kind === 'join') return pushIntoJoin(inConnectedOrder(node, conditions), conditions, context);

  const passing = passingFields(node);
  const [moved, kept] = divide(
    conditions,
    (condition) => passing !== undefined && usesOnly(condition, passing) && !growsLarge(condition, node),
  );
  const inputs = node.inputs.map((input) => {
    const below = moved.flatMap((condition) =>
      conjunctsOf(fold(substitute(condition, definitionsOf(node, input)), context)),
    );
    return pushFilters(input, context, below);
  });
  return filtered(withInputs(node, inputs), kept);
}

function partsToMove(condition: Expression): Expression[] {
  return conjunctsOf(condition).flatMap(withCommonPartsOut);
}

function growsLarge(condition: Expression, node: Relation): boolean {
  if (node.kind !== 'project') return false;
  const size = partsOf(substitute(condition, definitionsOf(node, node.inputs[0]))).length;
  return size > Math.max(MAX_GROWN_PARTS, partsOf(condition).length);
}

/** The fields on which a condition may as well be tested before the node; undefined if none may. */
function passingFields(node: Relation): readonly Field[] | undefined {
  switch (node.kind) {
    case 'project':
      return node.fields.filter(
        (_, i) => !isVolatile(node.expressions[i]) && (isCheap(node.expressions[i]) || !readsDirectly(node)),
      );
    case 'union':
      return node.fields;
    case 'expand':
      return node.fields.filter((field) => hasField(node.inputs[0].fields, field));
    case 'aggregate':
      return node.keys.length > 0 ? node.keys : undefined;
    case 'window':
      return node.shape.kind === 'SESSION' ? node.partitionBy : node.inputs[0].fields;
    case 'over':
    case 'match':
      return node.partitionBy;
    case 'sort':
      return node.limit === undefined && node.offset === 0 ? node.fields : undefined;
    case 'lateral':
      return node.inputs[0].fields;
    default:
      // Nor does any pass a watermark, which the rows that are left out would have moved.
      return undefined;
  }
}

function definitionsOf(node: Relation, input: Relation): Map<ColumnId, Expression> {
  const values = node.kind === 'project' ? node.expressions : node.kind === 'union' ? input.fields.map(columnOf) : [];
  return new Map(values.map((value, i) => [node.fields[i].id, value]));
}

function isCheap(expression: Expression): boolean {
  return expression.kind !== 'call' || (expression.name === 'FIELD' && isCheap(expression.args[0]));
}

/** If so, a condition gains nothing by going below it, where it would work its expressions out a second time. */
function readsDirectly({ inputs: [input] }: Pick<Project, 'inputs'>): boolean {
  return input.kind === 'project' || input.kind === 'filter'
    ? readsDirectly(input)
    : input.kind === 'scan' || input.kind === 'watermark';
}

function pushIntoJoin(node: Join, conditions: Conditions, context: SqlContext): Relation {
  const [left, right] = node.inputs;
  const type = narrowedType(node, conditions, context);
  const isLeft = (condition: Expression): boolean => usesOnly(condition, left.fields);
  const isRight = (condition: Expression): boolean =>
    !node.asOf && columnsIn(condition).length > 0 && usesOnly(condition, right.fields);

  // What follows the join may go into a side that is never padded with NULLs.
  const [intoJoin, after] = divide(conditions, () => type === 'inner');
  const [afterLeft, notLeft] = divide(after, (condition) => type !== 'right' && type !== 'full' && isLeft(condition));
  const [afterRight, kept] = divide(notLeft, (condition) => type === 'right' && isRight(condition));
  // What it tests itself may go into a side whose unmatched rows are dropped.
  const own = [...partsToMove(node.condition), ...intoJoin];
  const [ownLeft, rest] = divide(own, (condition) => ['inner', 'right', 'semi'].includes(type) && isLeft(condition));
  const [ownRight, tested] = divide(rest, (condition) => type !== 'right' && type !== 'full' && isRight(condition));

  const inputs = [
    pushFilters(left, context, [...ownLeft, ...afterLeft]),
    pushFilters(right, context, [...ownRight, ...afterRight]),
  ] as const;
  return filtered({ ...node, type, inputs, condition: allOf(tested) }, kept);
}

/** An outer join whose padded rows are all filtered out is an inner one, which takes no rows back. */
function narrowedType({ type, inputs }: Join, conditions: Conditions, context: SqlContext): JoinType {
  const isPadded = (side: 0 | 1): boolean =>
    (type === 'full' || type === (side === 0 ? 'right' : 'left')) &&
    !conditions.some((condition) => rejectsNulls(condition, inputs[side].fields, context));
  if (type === 'semi' || type === 'anti') return type;
  return isPadded(0) ? (isPadded(1) ? 'full' : 'right') : isPadded(1) ? 'left' : 'inner';
}

function rejectsNulls(condition: Expression, fields: readonly Field[], { library }: SqlContext): boolean {
  const isNull = (part: Expression): boolean =>
    part.kind === 'call'
      ? !library.scalars.get(part.name)?.takesNulls && part.args.some(isNull)
      : part.kind === 'column' && hasField(fields, part);
  const negated = asCall(condition, 'NOT')?.args[0];
  return isNull((negated && asCall(negated, 'IS NULL')?.args[0]) ?? condition);
}

/** A volatile condition stays where it was written. */
function divide(conditions: Conditions, mayMove: (condition: Expression) => boolean): [Expression[], Expression[]] {
  const moved = conditions.filter((condition) => !isVolatile(condition) && mayMove(condition));
  return [moved, conditions.filter((condition) => !moved.includes(condition))];
}
