import type { SqlContext } from '../library.ts';
import type { Call, Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import type { AggregateCall } from '../plan/aggregates.ts';
import type { ColumnMaker } from '../plan/columns.ts';
import { type Column, columnOf, type Expression, isSameExpression, newField, TRUE } from '../plan/expression.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { converted, orderedArguments, resolveWith } from './calls.ts';
import { bind, bindCondition } from './expression.ts';
import type { Scope } from './scope.ts';

export function isAggregateCall(node: ExpressionNode, { library }: SqlContext): node is Call {
  return node.kind === 'call' && library.aggregates.has(node.name);
}

/** The arguments become columns of the input, through `inputs`. */
export function bindAggregate(node: Call, scope: Scope, inputs: ColumnMaker): AggregateCall {
  const { name, at, distinct = false, nulls } = node;
  if (node.withinGroup) throw new SqlError('WITHIN GROUP is not supported.', at);
  const isCountOfRows = name === 'COUNT' && !distinct && node.args.length === 1 && node.args[0].kind === 'star';
  const { parameterNames } = scope.validation.library.aggregates.get(name)!;
  const args = isCountOfRows ? [] : orderedArguments(node, parameterNames).map((arg) => bind(arg, scope));
  const filter = node.filter && inputs.columnFor(bindCondition(node.filter, scope, 'FILTER'));
  const call = aggregateCall(name, args, inputs, scope.validation, at);
  return { ...call, distinct, ...(filter && { filter }), ...(nulls && { nulls }) };
}

export function aggregateCall(
  name: string,
  given: readonly Expression[],
  inputs: ColumnMaker,
  context: SqlContext,
  at?: Span,
): AggregateCall {
  const fn = context.library.aggregates.get(name)!;
  const prepared = fn.prepare?.(given) ?? given;
  const { parameters, result } = resolveWith(fn, name, prepared, context, at);
  const args = prepared
    .map((arg, i) => converted(arg, parameters[i], context))
    .map((arg) => (arg.kind === 'literal' ? arg : inputs.columnFor(arg)));
  return { field: newField(name.toLowerCase(), result), name, args, distinct: false };
}

/** The result of `call`, which is added to `calls` unless its like is there. */
export function resultAmong(calls: AggregateCall[], call: AggregateCall): Column {
  const isAlike = ({ name, distinct, nulls, args, filter }: AggregateCall): boolean =>
    name === call.name &&
    distinct === call.distinct &&
    nulls === call.nulls &&
    args.length === call.args.length &&
    args.every((arg, i) => isSameExpression(arg, call.args[i])) &&
    isSameExpression(filter ?? TRUE, call.filter ?? TRUE);
  return columnOf((calls.find(isAlike) ?? calls[calls.push(call) - 1]).field);
}
