import type { Name, Node } from '../parse/expression-nodes.ts';
import type { Option } from '../parse/query-nodes.ts';
import type { ColumnDefinition, CreateTable, TableElements } from '../parse/statement-nodes.ts';
import { didYouMean, type Span, SqlError } from '../sql-error.ts';
import type { TableColumn, TableDefinition } from '../tables/definition.ts';
import { typeOf } from '../validate/types.ts';

export const textOf = ({ at }: Node, script: string): string => script.slice(at.start, at.end);
const textsOf = (names: readonly Name[]): string[] => names.map(({ text }) => text);

/** Of a key that is given twice, the last counts, as in Flink. */
export function optionsOf(options: readonly Option[]): Record<string, string> {
  return Object.fromEntries(options.map(({ key, value }) => [key, value]));
}

/** Only what the statement itself says: LIKE and AS add to it, and `checkedTable` finishes it. */
export function declaredTable(statement: CreateTable, script: string): TableDefinition {
  return {
    name: statement.name.parts.at(-1)!,
    ...elementsOf(statement, script),
    partitionedBy: textsOf(statement.partitionedBy),
    options: optionsOf(statement.options),
    comment: statement.comment,
  };
}

export function defineTable(statement: CreateTable, script: string): TableDefinition {
  return checkedTable(declaredTable(statement, script), statement.name.at);
}

export function elementsOf(
  { columns, watermark, primaryKey }: TableElements,
  script: string,
): Pick<TableDefinition, 'columns' | 'watermark' | 'primaryKey'> {
  requireDistinct(columns.map(({ name }) => name));
  requireDistinct(primaryKey?.columns ?? []);
  return {
    columns: columns.map((column) => columnOf(column, script)),
    watermark: watermark && { column: watermark.column.text, expression: textOf(watermark.expression, script) },
    primaryKey: primaryKey && textsOf(primaryKey.columns),
  };
}

export function requireDistinct(names: readonly { readonly text: string; readonly at?: Span }[]): void {
  const seen = new Set<string>();
  for (const { text, at } of names) {
    if (seen.has(text)) throw new SqlError(`The column ${text} is given twice.`, at);
    seen.add(text);
  }
}

function columnOf(column: ColumnDefinition, script: string): TableColumn {
  const common = { name: column.name.text, comment: column.comment };
  switch (column.kind) {
    case 'physical':
      return { kind: 'physical', ...common, type: typeOf(column.type) };
    case 'computed':
      return { kind: 'computed', ...common, expression: textOf(column.expression, script) };
    case 'metadata':
      return {
        kind: 'metadata',
        ...common,
        type: typeOf(column.type),
        key: column.key ?? common.name,
        isVirtual: column.virtual,
      };
  }
}

export function columnNamed({ name, columns }: TableDefinition, wanted: string, at?: Span): TableColumn {
  const column = columns.find((found) => found.name === wanted);
  if (column) return column;
  throw new SqlError(
    `${name} has no column ${wanted}.${didYouMean(
      wanted,
      columns.map((found) => found.name),
    )}`,
    at,
  );
}

/** Checks the keys, and makes the columns of the primary key NOT NULL. */
export function checkedTable(table: TableDefinition, at?: Span): TableDefinition {
  const { columns, primaryKey = [], partitionedBy } = table;
  if (columns.length === 0) throw new SqlError(`${table.name} needs at least one column.`, at);
  requireDistinct(columns.map(({ name }) => ({ text: name, at })));
  for (const name of [...primaryKey, ...partitionedBy]) {
    const { kind } = columnNamed(table, name, at);
    if (kind !== 'physical') throw new SqlError(`${name} is a ${kind} column, so it cannot be part of a key.`, at);
  }
  const notNull = (column: TableColumn): TableColumn =>
    column.kind === 'physical' ? { ...column, type: { ...column.type, nullable: false } } : column;
  return { ...table, columns: columns.map((column) => (primaryKey.includes(column.name) ? notNull(column) : column)) };
}
