// A table of the catalog as a plan: its scan, its computed columns and its watermark.

import type { SqlContext } from '../library.ts';
import { parseExpression } from '../parse/parse.ts';
import { callOf, type ColumnId, columnOf, type Expression, type Field, newField } from '../plan/expression.ts';
import { projected, type Relation } from '../plan/relation.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import { storedColumns, type TableDefinition } from '../tables/definition.ts';
import { describeType, isTimestamp } from '../types/sql-type.ts';
import { converted } from './calls.ts';
import { bind } from './expression.ts';
import type { Scope, Validation } from './scope.ts';

/** With `isRead` false, as for a table that is only described or looked up, its connector need not be a source. */
export function scanOf(table: TableDefinition, validation: Validation, isRead = true): Relation {
  const stored = storedColumns(table).map(({ name, type }) => newField(name, type));
  const scan: Relation = { kind: 'scan', inputs: [], fields: stored, table, ...natureOf(table, validation, isRead) };
  const definitions = new Map<ColumnId, Expression>();
  const fields = table.columns.map((column) => {
    if (column.kind !== 'computed') return stored.find(({ name }) => name === column.name)!;
    const expression = within(`the column ${column.name} of ${table.name}`, () =>
      bind(parseExpression(column.expression), scopeOf(stored, validation)),
    );
    const field = newField(column.name, expression.type);
    definitions.set(field.id, expression);
    return field;
  });
  const rows = definitions.size > 0 ? projected(scan, fields, definitions) : scan;
  return table.watermark ? within(`the watermark of ${table.name}`, () => watermarked(rows, table, validation)) : rows;
}

/** For stored text, whose places mean nothing in the script that uses it. */
export function within<T>(what: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof SqlError ? new SqlError(`In ${what}: ${error.reason}`) : error;
  }
}

export function natureOf(
  table: TableDefinition,
  { library }: SqlContext,
  isRead: boolean,
): { isBounded: boolean; isUpdating: boolean } {
  if (!isRead) return { isBounded: true, isUpdating: false };
  const nature = library.connectorOf(table).asSource?.(table);
  if (!nature)
    throw new SqlError(
      `${table.name} cannot be read, since the connector '${table.options.connector}' is not a source.`,
    );
  return { isBounded: nature.isBounded, isUpdating: nature.isUpdating };
}

function watermarked(input: Relation, table: TableDefinition, validation: Validation): Relation {
  const { column, expression } = table.watermark!;
  const { fields } = input;
  const time = fields.find(({ name }) => name === column);
  if (!time)
    throw new SqlError(
      `There is no column ${column}.${didYouMean(
        column,
        fields.map(({ name }) => name),
      )}`,
    );
  if (!isTimestamp(time.type) || time.type.precision > 3)
    throw new SqlError(
      `${column} must be a TIMESTAMP(3) or TIMESTAMP_LTZ(3), and is ${describeType(time.type, false)}.`,
    );

  const node = parseExpression(expression);
  const isOfSource = node.kind === 'call' && node.name === 'SOURCE_WATERMARK';
  const given = isOfSource ? callOf(node.name, [], time.type) : bind(node, scopeOf(fields, validation));
  if (!isTimestamp(given.type))
    throw new SqlError(`It must be a timestamp, and is ${describeType(given.type, false)}.`);
  const hasMilliseconds = given.type.precision <= 3;
  const watermark = hasMilliseconds ? given : converted(given, { ...given.type, precision: 3 }, validation);
  const options = Object.fromEntries(
    Object.entries(table.options).filter(([key]) => key.startsWith('scan.watermark.')),
  );
  return { kind: 'watermark', inputs: [input], fields, time: columnOf(time), watermark, options };
}

function scopeOf(fields: readonly Field[], validation: Validation): Scope {
  return { validation, columns: fields.map((field) => ({ field })) };
}
