import type { SqlContext } from '../library.ts';
import type { Name } from '../parse/expression-nodes.ts';
import type { Insert } from '../parse/statement-nodes.ts';
import { columnOf, type Expression, literal, newField } from '../plan/expression.ts';
import type { Relation, Sink } from '../plan/relation.ts';
import { didYouMean, type Span, SqlError } from '../sql-error.ts';
import { type StoredColumn, type TableDefinition, writableColumns } from '../tables/definition.ts';
import { canCast } from '../types/coercion.ts';
import { describeType } from '../types/sql-type.ts';
import { converted } from './calls.ts';
import { bind } from './expression.ts';
import { hinted } from './from.ts';
import { validateQuery } from './query.ts';
import type { Validation } from './scope.ts';

export function validateInsert(insert: Insert, validation: Validation): Sink {
  const entry = validation.catalog.find(insert.table);
  if (entry.kind !== 'table')
    throw new SqlError(`${insert.table.parts.at(-1)} is a view, which cannot be written to.`, insert.table.at);
  const table = hinted(entry.table, insert);
  const values = new Map<string, Expression>();
  const listed = new Set<string>();
  const columnNamed = ({ text, at }: Name): StoredColumn => {
    const columns = writableColumns(table);
    const column = columns.find(({ name }) => name === text);
    if (!column)
      throw new SqlError(
        `${table.name} has no column ${text} that can be written.${didYouMean(
          text,
          columns.map(({ name }) => name),
        )}`,
        at,
      );
    if (listed.has(text)) throw new SqlError(`${text} is given twice.`, at);
    listed.add(text);
    return column;
  };
  for (const { column, value } of insert.partition) {
    if (!table.partitionedBy.includes(column.text))
      throw new SqlError(`${table.name} is not partitioned by ${column.text}.`, column.at);
    values.set(column.text, converted(bind(value, { validation, columns: [] }), columnNamed(column).type, validation));
  }

  const query = validateQuery(insert.query, validation);
  const targets = insert.columns?.map(columnNamed) ?? writableColumns(table).filter(({ name }) => !listed.has(name));
  assign(query, targets, table, insert.query.at).forEach((value, i) => values.set(targets[i].name, value));
  const missing = writableColumns(table).find(({ name, type }) => !values.has(name) && !type.nullable);
  if (missing) throw new SqlError(`${missing.name} is NOT NULL, so it needs a value.`, insert.table.at);
  const row = writableColumns(table).map(({ name, type }) => values.get(name) ?? literal(null, type));
  const sink = { ...writing(query, row, table, validation), at: insert.table.at };
  if (!insert.overwrite) return sink;
  const partition = insert.partition.map(({ column: { text: name }, value: { at } }) => {
    const value = values.get(name)!;
    if (value.kind !== 'literal') throw new SqlError('The partition to overwrite must be given by constants.', at);
    return { name, value };
  });
  return { ...sink, overwrite: true, partition };
}

/** Writes the columns of `relation` to those of `table`, by position. */
export function sinkOf(relation: Relation, table: TableDefinition, context: SqlContext): Sink {
  return writing(relation, assign(relation, writableColumns(table), table, relation.at), table, context);
}

function assign(
  { fields }: Relation,
  targets: readonly StoredColumn[],
  table: TableDefinition,
  at: Span | undefined,
): Expression[] {
  const list = (columns: readonly { name: string }[]): string =>
    `${columns.length} (${columns.map(({ name }) => name).join(', ')})`;
  if (fields.length !== targets.length)
    throw new SqlError(`The query has ${list(fields)} columns, and ${table.name} takes ${list(targets)}.`, at);
  return fields.map((field, i) => {
    const { name, type } = targets[i];
    if (canCast(field.type, type, 'assignment')) return columnOf(field);
    throw new SqlError(
      `Column ${i + 1} of the query, ${field.name}, is ${describeType(field.type, false)}, and ${name} of ${table.name} is ` +
        `${describeType(type, false)}. Columns go by position. To convert one, use CAST.`,
      at,
    );
  });
}

function writing(input: Relation, row: readonly Expression[], table: TableDefinition, context: SqlContext): Sink {
  const columns = writableColumns(table);
  const expressions = row.map((value, i) => converted(value, columns[i].type, context));
  const fields = expressions.map(({ type }, i) => newField(columns[i].name, type));
  return {
    kind: 'sink',
    inputs: [{ kind: 'project', inputs: [input], fields, expressions }],
    fields: [],
    table,
    overwrite: false,
    at: input.at,
  };
}
