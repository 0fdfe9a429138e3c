import { NO_BUCKETS } from '../catalog/alter-table.ts';
import { checkedTable, columnNamed, declaredTable } from '../catalog/define-table.ts';
import { mergedWith } from '../catalog/like.ts';
import type { Identifier } from '../parse/expression-nodes.ts';
import type { CreateTable } from '../parse/statement-nodes.ts';
import type { Relation, Sink } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { TableColumn, TableDefinition } from '../tables/definition.ts';
import type { SqlType } from '../types/sql-type.ts';
import { placed } from '../validate/calls.ts';
import { scanOf, validateInsert, validateQuery } from '../validate/index.ts';
import type { Validation } from '../validate/scope.ts';
import type { StatementContext } from './context.ts';

/** Checks all but its options, which only its connector knows. */
export function soundTable(table: TableDefinition, { at }: Identifier, validation: Validation): TableDefinition {
  const checked = checkedTable(table, at);
  placed(at, () => scanOf(checked, validation, false));
  return checked;
}

/** The table, and for CREATE TABLE … AS the plan that fills it. */
export function planTable(
  statement: CreateTable,
  { script, namespace }: StatementContext,
  validation: Validation,
): { table: TableDefinition; sinks: Sink[] } {
  const { name, like, query, distribution } = statement;
  if (distribution) throw new SqlError(NO_BUCKETS, distribution.at);
  let declared = declaredTable(statement, script);
  if (like) {
    const base = namespace.require('table', like.table);
    if (base.kind === 'view') throw new SqlError('LIKE takes a table, and this is a view.', like.table.at);
    declared = mergedWith(declared, base.table, like.options, like.at);
  }
  if (!query) return { table: soundTable(declared, name, validation), sinks: [] };

  const { fields } = validateQuery(query, validation);
  const table = soundTable(withColumnsOf(fields, declared, statement), name, validation);
  // The query may read the table that this one replaces.
  const find: Validation['catalog']['find'] = (wanted) =>
    wanted === name ? { kind: 'table', table } : validation.catalog.find(wanted);
  const columns = fields.map((field) => ({ text: field.name, at: query.at }));
  const insert = {
    kind: 'insert',
    table: name,
    hints: [],
    overwrite: false,
    partition: [],
    columns,
    query,
    at: statement.at,
  } as const;
  return { table, sinks: [validateInsert(insert, { ...validation, catalog: { ...validation.catalog, find } })] };
}

/** As in Flink, a declared column replaces the query's of that name; other declared ones come first. */
function withColumnsOf(
  fields: Relation['fields'],
  declared: TableDefinition,
  { columnOrder }: CreateTable,
): TableDefinition {
  const fromQuery = fields.map(
    ({ name, type }): TableColumn =>
      declared.columns.find((column) => column.name === name) ?? { kind: 'physical', name, type: storable(type) },
  );
  const table = {
    ...declared,
    columns: [...declared.columns.filter((column) => !fromQuery.includes(column)), ...fromQuery],
  };
  return columnOrder ? { ...table, columns: columnOrder.map(({ text, at }) => columnNamed(table, text, at)) } : table;
}

function storable(type: SqlType): SqlType {
  if (type.kind === 'NULL') throw new SqlError('A column of the query is a bare NULL. Give it a type with CAST.');
  return type;
}
