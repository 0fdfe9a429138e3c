import type { AlterAction } from '../parse/statement-nodes.ts';
import { type Span, SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';
import { columnNamed, elementsOf, optionsOf } from './define-table.ts';

type Described = Pick<TableDefinition, 'options' | 'comment'>;

export const NO_BUCKETS = 'DISTRIBUTED BY is not supported, since no connector here has buckets.';

/** SET, RESET and COMMENT, which databases and catalogs have too. */
export function redescribed<T extends Described>(object: T, action: AlterAction): T {
  if (action.kind === 'set') return { ...object, options: { ...object.options, ...optionsOf(action.options) } };
  if (action.kind === 'comment') return { ...object, comment: action.comment };
  if (action.kind !== 'reset') return object;
  return {
    ...object,
    options: Object.fromEntries(Object.entries(object.options).filter(([key]) => !action.keys.includes(key))),
  };
}

/** Unchecked: a dropped or renamed column may still be in use. */
export function alteredTable(table: TableDefinition, action: AlterAction, script: string, at: Span): TableDefinition {
  switch (action.kind) {
    case 'add':
    case 'modify':
      return withElements(table, action, script, at);
    case 'rename':
      return { ...table, name: action.to.parts.at(-1)! };
    case 'rename-column':
      return withRenamed(table, columnNamed(table, action.column.text, action.column.at).name, action.to.text);
    case 'drop-columns': {
      const dropped = action.columns.map((name) => columnNamed(table, name.text, name.at));
      return { ...table, columns: table.columns.filter((column) => !dropped.includes(column)) };
    }
    case 'drop-primary-key':
      if (!table.primaryKey) throw new SqlError(`${table.name} has no primary key.`, at);
      return { ...table, primaryKey: undefined };
    case 'drop-watermark':
      if (!table.watermark) throw new SqlError(`${table.name} has no watermark.`, at);
      return { ...table, watermark: undefined };
    case 'distribute':
    case 'drop-distribution':
      throw new SqlError(NO_BUCKETS, at);
    default:
      return redescribed(table, action);
  }
}

function withElements(
  table: TableDefinition,
  action: AlterAction & { kind: 'add' | 'modify' },
  script: string,
  at: Span,
): TableDefinition {
  const given = elementsOf(action, script);
  const requireFit = (exists: unknown, what: string): void => {
    if (action.kind === 'add' && exists) throw new SqlError(`${table.name} has ${what} already. Use MODIFY.`, at);
    if (action.kind === 'modify' && !exists) throw new SqlError(`${table.name} does not have ${what}. Use ADD.`, at);
  };
  if (given.watermark) requireFit(table.watermark, 'a watermark');
  if (given.primaryKey) requireFit(table.primaryKey, 'a primary key');
  const columns = [...table.columns];
  for (const column of given.columns) {
    const old = columns.findIndex(({ name }) => name === column.name);
    requireFit(old >= 0, `the column ${column.name}`);
    const [earlier] = old >= 0 ? columns.splice(old, 1) : [];
    const position = action.positions.find((found) => found.column === column.name);
    const after = position?.after && columnNamed({ ...table, columns }, position.after.text, position.after.at);
    const place = after ? columns.indexOf(after) + 1 : position ? 0 : old >= 0 ? old : columns.length;
    columns.splice(place, 0, { ...column, comment: column.comment ?? earlier?.comment });
  }
  return {
    ...table,
    columns,
    watermark: given.watermark ?? table.watermark,
    primaryKey: given.primaryKey ?? table.primaryKey,
  };
}

function withRenamed(table: TableDefinition, from: string, to: string): TableDefinition {
  const renamed = (name: string): string => (name === from ? to : name);
  const columns = table.columns.map((column) => ({ ...column, name: renamed(column.name) }));
  return { ...table, columns, primaryKey: table.primaryKey?.map(renamed) };
}
