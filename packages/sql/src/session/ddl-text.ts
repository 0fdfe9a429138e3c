import type { CatalogObject } from '../catalog/catalog.ts';
import type { TableColumn, TableDefinition } from '../tables/definition.ts';
import { shownOptions } from '../tables/options.ts';
import { describeType, quoteName } from '../types/sql-type.ts';
import { withSecretsMasked } from './secrets.ts';

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const quoteNames = (names: readonly string[]): string => `(${names.map(quoteName).join(', ')})`;
const block = (lines: readonly string[]): string => `(\n${lines.map((line) => `  ${line}`).join(',\n')}\n)`;
const commentOf = ({ comment }: { readonly comment?: string }): string | false =>
  comment !== undefined && `COMMENT ${quoteText(comment)}`;
const present = (...parts: (string | false | undefined)[]): string[] =>
  parts.filter((part) => typeof part === 'string' && part !== '') as string[];

/** What makes a column other than physical. */
export function extrasOf(column: TableColumn): string | undefined {
  if (column.kind === 'physical') return undefined;
  if (column.kind === 'computed') return `AS ${column.expression}`;
  return present(
    'METADATA',
    column.key !== column.name && `FROM ${quoteText(column.key)}`,
    column.isVirtual && 'VIRTUAL',
  ).join(' ');
}

function optionsClause(options: TableDefinition['options']): string | false {
  const lines = Object.entries(shownOptions(options)).map(([key, value]) => `${quoteText(key)} = ${quoteText(value)}`);
  return lines.length > 0 && `WITH ${block(lines)}`;
}

function tableClauses(table: TableDefinition): string[] {
  const { watermark, primaryKey, partitionedBy } = table;
  const elements = present(
    ...table.columns.map((column) =>
      present(
        quoteName(column.name),
        column.kind !== 'computed' && describeType(column.type),
        extrasOf(column),
        commentOf(column),
      ).join(' '),
    ),
    watermark && `WATERMARK FOR ${quoteName(watermark.column)} AS ${watermark.expression}`,
    primaryKey && `PRIMARY KEY ${quoteNames(primaryKey)} NOT ENFORCED`,
  );
  return present(
    block(elements),
    commentOf(table),
    partitionedBy.length > 0 && `PARTITIONED BY ${quoteNames(partitionedBy)}`,
    optionsClause(table.options),
  );
}

/** The statement that would make it again, but for passwords. */
export function createStatementOf(object: Exclude<CatalogObject, { kind: 'function' }>, isTemporary: boolean): string {
  const head = present(
    'CREATE',
    isTemporary && 'TEMPORARY',
    object.kind.toUpperCase(),
    object.path.map(quoteName).join('.'),
  );
  const clauses =
    object.kind === 'table'
      ? tableClauses(object.table)
      : object.kind === 'view'
        ? present(
            object.columns && quoteNames(object.columns),
            commentOf(object),
            `AS ${withSecretsMasked(object.query)}`,
          )
        : present(commentOf(object), optionsClause(object.options));
  return `${head.join(' ')} ${clauses.join('\n')}`.trimEnd();
}
