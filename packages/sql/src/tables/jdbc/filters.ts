import { type Column, columnOf, type Comparison, type Filter, type Table } from '@millrace/connectors/database';
import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import { isInteger, isText, type SqlType } from '../../types/sql-type.ts';
import { toExternal } from '../../values/external.ts';
import type { JdbcSettings } from './settings.ts';

/** Each with what it becomes when its sides are swapped. */
const MIRRORS = new Map<string, Comparison>([
  ['=', '='],
  ['<', '>'],
  ['<=', '>='],
  ['>', '<'],
  ['>=', '<='],
]);

export function boundsFilters(table: Table, bounds: JdbcSettings['bounds']): Filter[] {
  if (!bounds) return [];
  const column = columnOf(table, bounds.column);
  const valueOf = (bound: bigint): unknown =>
    ['date', 'timestamp', 'instant'].includes(column.type.kind) ? Number(bound) : bound;
  return [
    [column, '>=', valueOf(bounds.lower)],
    [column, '<=', valueOf(bounds.upper)],
  ];
}

/** The comparisons of a column with a literal for which the server keeps at least the rows that the query would. */
export function pushedFilters(table: Table, condition: Expression): Filter[] {
  return conjunctsOf(condition).flatMap((call): Filter[] => {
    if (call.kind !== 'call' || !MIRRORS.has(call.name)) return [];
    const isMirrored = call.args[0].kind === 'literal';
    const [field, literal] = isMirrored ? call.args.toReversed() : call.args;
    if (field.kind !== 'column' || literal.kind !== 'literal' || literal.value === null) return [];
    const [column, value] = [columnOf(table, field.name), toExternal(literal.type)(literal.value)];
    const operator = isMirrored ? MIRRORS.get(call.name)! : (call.name as Comparison);
    return comparesAlike(column, field.type, operator, value) ? [[column, operator, value]] : [];
  });
}

function comparesAlike(
  { type: { kind }, baseType }: Column,
  type: SqlType,
  operator: Comparison,
  value: unknown,
): boolean {
  if (isInteger(type)) return (kind === 'integer' || kind === 'bigint') && baseType !== 'oid' && baseType !== 'year';
  if (type.kind === 'DATE') return kind === 'date';
  // A collation may make more texts equal, and orders them in its own way. Every character set has these letters.
  const isPlainText = /^(text|varchar|character varying)$/.test(baseType) && /^[ -~]*$/.test(String(value));
  return isText(type) && operator === '=' && isPlainText;
}
