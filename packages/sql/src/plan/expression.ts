import { canonicalKey } from '@millrace/core';
import { mayOverflow } from '../types/coercion.ts';
import { BOOLEAN, isSameType, type SqlType, withNullable } from '../types/sql-type.ts';
import type { Value } from '../values/value.ts';

/** Stands for one column throughout a plan, so moving an expression never renumbers it. */
export type ColumnId = number;

export interface Field {
  readonly id: ColumnId;
  /** For people. */
  readonly name: string;
  readonly type: SqlType;
}

export interface Column extends Field {
  readonly kind: 'column';
}

export interface Literal {
  readonly kind: 'literal';
  readonly value: Value;
  readonly type: SqlType;
}

/**
 * A call of a scalar function or operator, named as in the syntax tree, with arguments of the types that it takes.
 * CAST and TRY_CAST (a) convert to `type`; FIELD (row, position from 0) gives a field of a ROW.
 */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly type: SqlType;
  readonly isVolatile?: boolean;
}

export type Expression = Column | Literal | Call;

let lastId = 0;

export function newField(name: string, type: SqlType): Field {
  return { id: ++lastId, name, type };
}

/** For the columns of a plan that another process made. */
export function reserveId(id: ColumnId): void {
  lastId = Math.max(lastId, id);
}

export function columnOf({ id, name, type }: Field): Column {
  return { kind: 'column', id, name, type };
}

export function nullable(field: Field): Field {
  return { ...field, type: withNullable(field.type, true) };
}

export function literal(value: Value, type: SqlType): Literal {
  return { kind: 'literal', value, type: withNullable(type, value === null) };
}

export const TRUE = literal(true, BOOLEAN);

/** Unchecked: the arguments must have the types that the function takes. */
export function callOf(name: string, args: readonly Expression[], type: SqlType = BOOLEAN): Call {
  return { kind: 'call', name, args, type };
}

/** Unchecked: the cast must exist. */
export function castTo(expression: Expression, type: SqlType): Expression {
  if (isSameType(expression.type, type)) return expression;
  if (expression.kind === 'literal' && expression.value === null) return literal(null, type);
  return callOf(
    'CAST',
    [expression],
    withNullable(type, expression.type.nullable || mayOverflow(expression.type, type)),
  );
}

/** The expression, if it is a call of one of these. */
export function asCall(expression: Expression, ...names: string[]): Call | undefined {
  return expression.kind === 'call' && names.includes(expression.name) ? expression : undefined;
}

/** The conditions that must all be true. TRUE has none. */
export function conjunctsOf(condition: Expression): Expression[] {
  if (condition.kind === 'literal' && condition.value === true) return [];
  return asCall(condition, 'AND')?.args.flatMap(conjunctsOf) ?? [condition];
}

export function allOf(conditions: readonly Expression[]): Expression {
  return conditions.length > 1 ? callOf('AND', conditions) : (conditions[0] ?? TRUE);
}

/** The expression and all that it is made of. */
export function partsOf(expression: Expression): Expression[] {
  const parts: Expression[] = [];
  const visit = (part: Expression): void => {
    parts.push(part);
    if (part.kind === 'call') part.args.forEach(visit);
  };
  visit(expression);
  return parts;
}

export function columnsIn(expression: Expression): Column[] {
  return partsOf(expression).filter((part) => part.kind === 'column');
}

export function isVolatile(expression: Expression): boolean {
  return partsOf(expression).some((part) => part.kind === 'call' && part.isVolatile);
}

export function hasField(fields: readonly Field[], { id }: Field): boolean {
  return fields.some((field) => field.id === id);
}

export function usesOnly(expression: Expression, fields: readonly Field[]): boolean {
  return columnsIn(expression).every((column) => hasField(fields, column));
}

/** From the outside in: a part for which `replacement` gives something is not looked into. */
export function replaceParts(
  expression: Expression,
  replacement: (part: Expression) => Expression | undefined,
): Expression {
  const replaced = replacement(expression);
  if (replaced || expression.kind !== 'call') return replaced ?? expression;
  return { ...expression, args: expression.args.map((arg) => replaceParts(arg, replacement)) };
}

export function substitute(expression: Expression, definitions: ReadonlyMap<ColumnId, Expression>): Expression {
  return replaceParts(expression, (part) => (part.kind === 'column' ? definitions.get(part.id) : undefined));
}

export function isSameExpression(a: Expression, b: Expression): boolean {
  if (a.kind === 'column') return b.kind === 'column' && a.id === b.id;
  if (a.kind !== b.kind || !isSameType(a.type, b.type)) return false;
  if (a.kind === 'literal') return canonicalKey(a.value) === canonicalKey((b as Literal).value);
  const { name, args } = b as Call;
  return a.name === name && a.args.length === args.length && a.args.every((arg, i) => isSameExpression(arg, args[i]));
}
