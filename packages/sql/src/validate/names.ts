// What the identifiers of an expression refer to.

import type { Identifier, Star } from '../parse/expression-nodes.ts';
import { callOf, columnOf, type Expression, literal } from '../plan/expression.ts';
import { didYouMean, type Span, SqlError } from '../sql-error.ts';
import { describeType, INT, withNullable } from '../types/sql-type.ts';
import type { Scope, ScopeColumn } from './scope.ts';

/** A catalog and a database may stand before a table's name. */
const MAX_QUALIFIERS = 3;
const MAX_LISTED = 12;

/** Undefined if this scope itself has no such column. */
export function findColumn({ parts, at }: Identifier, columns: readonly ScopeColumn[]): Expression | undefined {
  const qualifiers = Math.min(MAX_QUALIFIERS, parts.length - 1);
  // `a.b` is table a's column before it is column a's field, and that before it is in database a.
  for (const position of [1, 0, 2, 3].filter((position) => position <= qualifiers)) {
    const found = columns.filter(
      ({ field, table, isHidden }) =>
        field.name === parts[position] && (position === 0 ? !isHidden : table === parts[position - 1]),
    );
    if (found.length > 1) throw ambiguous(parts[position], found, at);
    if (found.length === 1)
      return parts
        .slice(position + 1)
        .reduce<Expression>((row, name) => fieldOf(row, name, at), columnOf(found[0].field));
  }
}

export function fieldOf(row: Expression, name: string, at: Span): Expression {
  const { type } = row;
  if (type.kind !== 'ROW')
    throw new SqlError(`Only a ROW has fields such as ${name}, and this is ${describeType(type, false)}.`, at);
  const position = type.fields.findIndex((field) => field.name === name);
  if (position < 0)
    throw new SqlError(
      `The ROW has no field ${name}.${hint(
        name,
        type.fields.map((field) => field.name),
      )}`,
      at,
    );
  const field = type.fields[position].type;
  return callOf('FIELD', [row, literal(position, INT)], withNullable(field, field.nullable || type.nullable));
}

/** The identifiers' values that `*`, `t.*` or `row.*` stands for, with their names. */
export function expandStar({ qualifier, at }: Star, { columns }: Scope): { name: string; value: Expression }[] {
  const chosen = columns.filter(({ table, isHidden }) =>
    qualifier.length === 0 ? !isHidden : table === qualifier.at(-1),
  );
  if (chosen.length > 0) return chosen.map(({ field }) => ({ name: field.name, value: columnOf(field) }));
  if (qualifier.length === 0) throw new SqlError('SELECT * needs a FROM.', at);
  const row = findColumn({ kind: 'identifier', parts: qualifier, at }, columns);
  if (row?.type.kind !== 'ROW')
    throw new SqlError(
      `There is no table ${qualifier.join('.')} here.${hint(qualifier.at(-1)!, tablesOf(columns))}`,
      at,
    );
  return row.type.fields.map(({ name }) => ({ name, value: fieldOf(row, name, at) }));
}

export function unknownColumn({ parts, at }: Identifier, columns: readonly ScopeColumn[]): SqlError {
  const [first, second] = parts;
  const namesOf = (some: readonly ScopeColumn[]): string[] => some.map(({ field }) => field.name);
  if (second === undefined) return new SqlError(`There is no column ${first}.${hint(first, namesOf(columns))}`, at);
  const ofTable = columns.filter(({ table }) => table === first);
  if (ofTable.length > 0) return new SqlError(`${first} has no column ${second}.${hint(second, namesOf(ofTable))}`, at);
  const rows = namesOf(columns.filter(({ field }) => field.type.kind === 'ROW'));
  return new SqlError(`There is no table ${first} here.${hint(first, [...tablesOf(columns), ...rows])}`, at);
}

function ambiguous(name: string, found: readonly ScopeColumn[], at: Span): SqlError {
  const tables = tablesOf(found);
  const remedy =
    tables.length === found.length
      ? `Write ${tables.map((table) => `${table}.${name}`).join(' or ')}`
      : 'Rename one with AS';
  return new SqlError(`More than one column is named ${name}. ${remedy}.`, at);
}

function tablesOf(columns: readonly ScopeColumn[]): string[] {
  return [...new Set(columns.flatMap(({ table }) => table ?? []))];
}

function hint(name: string, known: readonly string[]): string {
  const names = [...new Set(known)];
  const otherCase = names.find((other) => other.toLowerCase() === name.toLowerCase());
  if (otherCase) return ` Did you mean ${otherCase}? The case of a name counts.`;
  return (
    didYouMean(name, names) ||
    (names.length > 0 && names.length <= MAX_LISTED ? ` There are: ${names.join(', ')}.` : '')
  );
}
