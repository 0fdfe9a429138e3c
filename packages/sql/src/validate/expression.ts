import { foldCall } from '../optimise/fold.ts';
import type { Call, Cast, Expression as ExpressionNode, Identifier } from '../parse/expression-nodes.ts';
import { callOf, type Expression, literal } from '../plan/expression.ts';
import { SqlError } from '../sql-error.ts';
import { canCast } from '../types/coercion.ts';
import { BOOLEAN, describeType, STRING, SYMBOL, withNullable } from '../types/sql-type.ts';
import { converted, orderedArguments, resolveCall } from './calls.ts';
import { literalOf } from './literals.ts';
import { fieldOf, findColumn, unknownColumn } from './names.ts';
import type { Scope } from './scope.ts';
import { typeOf } from './types.ts';

/** Resolves an expression's names, and checks its types. */
export function bind(node: ExpressionNode, scope: Scope): Expression {
  const special = scope.intercept?.(node, scope);
  if (special) return special;
  switch (node.kind) {
    case 'literal':
      return literalOf(node, scope.validation);
    case 'symbol':
      return literal(node.name, SYMBOL);
    case 'identifier':
      return bindIdentifier(node, scope);
    case 'field':
      return fieldOf(bind(node.operand, scope), node.field.text, node.field.at);
    case 'cast':
    case 'try_cast':
      return bindCast(node, scope);
    case 'call':
      return bindCall(node, scope);
    case 'subquery':
      throw new SqlError('A subquery is not supported here. It may stand in SELECT, WHERE, HAVING and ON.', node.at);
    case 'star':
      throw new SqlError('* may stand only in SELECT and in COUNT(*).', node.at);
    default:
      throw new SqlError('TABLE and DESCRIPTOR are arguments of TUMBLE, HOP, CUMULATE and SESSION only.', node.at);
  }
}

export function bindCondition(node: ExpressionNode, scope: Scope, clause: string): Expression {
  const condition = bind(node, scope);
  if (condition.type.kind === 'BOOLEAN') return condition;
  if (condition.type.kind === 'NULL') return literal(null, BOOLEAN);
  throw new SqlError(`${clause} needs a condition, and this is ${describeType(condition.type, false)}.`, node.at);
}

/** The expressions directly within one, but for those of a subquery. */
function operandsOf(node: ExpressionNode): readonly ExpressionNode[] {
  if (node.kind !== 'call') return 'operand' in node ? [node.operand] : [];
  const order = node.over?.orderBy.map(({ expression }) => expression) ?? [];
  return [...node.args, ...(node.filter ? [node.filter] : []), ...(node.over?.partitionBy ?? []), ...order];
}

export function containsNode(node: ExpressionNode, isWanted: (part: ExpressionNode) => boolean): boolean {
  return isWanted(node) || operandsOf(node).some((operand) => containsNode(operand, isWanted));
}

function bindIdentifier(node: Identifier, scope: Scope): Expression {
  const own = findColumn(node, scope.columns);
  if (own) return own;
  for (let outer = scope.outer; outer; outer = outer.outer)
    if (findColumn(node, outer.columns)) return bind(node, outer);
  if (node.parts.join('.').toUpperCase() === 'PI') return resolveCall('PI', [], scope.validation, node.at);
  throw unknownColumn(node, scope.columns);
}

function bindCast(node: Cast, scope: Scope): Expression {
  const operand = bind(node.operand, scope);
  const type = typeOf(node.type);
  if (!canCast(operand.type, type, 'explicit'))
    throw new SqlError(`${describeType(operand.type, false)} cannot be cast to ${describeType(type, false)}.`, node.at);
  if (node.kind === 'cast' || operand.type.kind === 'NULL') return converted(operand, type, scope.validation);
  return foldCall(callOf('TRY_CAST', [operand], withNullable(type, true)), scope.validation);
}

function bindCall(node: Call, scope: Scope): Expression {
  const { validation } = scope;
  const { name, at } = node;
  const aggregate = validation.library.aggregates.get(name);
  if (aggregate && node.over)
    throw new SqlError(
      'OVER may stand only in SELECT, QUALIFY and ORDER BY. Filter on it in a query around this one.',
      at,
    );
  if (aggregate)
    throw new SqlError(
      `The aggregate ${name} may stand only in SELECT, HAVING and ORDER BY, and not within another.`,
      at,
    );

  const database = name === 'CURRENT_DATABASE' && node.args.length === 0 && validation.catalog.currentDatabase;
  if (database) return literal(database, STRING);

  const fn = validation.library.scalars.get(name);
  if (fn && (node.over || node.distinct || node.filter || node.nulls || node.withinGroup))
    throw new SqlError(`${name} is not an aggregate function, so it takes no OVER, DISTINCT or FILTER.`, at);
  const args = fn ? orderedArguments(node, fn.parameterNames).map((arg) => bind(arg, scope)) : [];
  return resolveCall(name, args, validation, at, node.returning && typeOf(node.returning));
}
