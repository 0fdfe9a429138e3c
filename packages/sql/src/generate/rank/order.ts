// Generated functions on rows, for the operators that keep them in order.

import { isDeepStrictEqual } from 'node:util';
import type { SqlContext } from '../../library.ts';
import { columnOf, type Field, hasField } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/orders.ts';
import { isKind, isNumeric, isTimestamp } from '../../types/sql-type.ts';
import { compareCode } from '../../values/compare.ts';
import { INSERT, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnCode, columnsOf, outputCode } from '../code.ts';

export type Compare = (a: Row, b: Row) => number;

export function rowComparator(keys: readonly SortKey[], fields: readonly Field[], context: SqlContext): Compare {
  const code = new Code(context);
  const steps = keys.map(({ column, descending, nullsFirst }) => {
    const [a, b] = ['a', 'b'].map((row) => columnCode(column, columnsOf(fields, row)));
    const order = descending ? compareCode(column.type, b, a, code) : compareCode(column.type, a, b, code);
    return `if (${a} !== ${b}) {
      if (${a} === null || ${b} === null) return (${a} === null) === ${nullsFirst} ? -1 : 1;
      const order = ${order};
      if (order !== 0) return order;
    }`;
  });
  return code.compileFunction('compareRows', 'a, b', () => `${steps.join('\n')} return 0;`);
}

/** Whether a column's values are usually numbers, in their own order. */
export function hasScores({ column: { type } }: SortKey): boolean {
  return isNumeric(type) || isTimestamp(type) || isKind(type, 'DATE', 'TIME');
}

/** A number by which rows can be compared without a look at them: the lower goes first. NaN tells nothing. */
export function scorer(
  [first]: readonly SortKey[],
  fields: readonly Field[],
  context: SqlContext,
): (row: Row) => number {
  if (!first || !hasScores(first)) return () => NaN;
  const value = columnCode(first.column, columnsOf(fields, 'row'));
  const body = (): string => `return typeof ${value} === 'number' ? ${first.descending ? '-' : ''}${value} : NaN;`;
  return new Code(context).compileFunction('scoreOf', 'row', body);
}

/** The keys, and then the other fields: an order in which only equal rows tie. */
export function totalOrder(keys: readonly SortKey[], fields: readonly Field[]): SortKey[] {
  const used = keys.map(({ column }) => column);
  const others = fields.filter((field) => !hasField(used, field));
  return [...keys, ...others.map((field) => ({ column: columnOf(field), descending: false, nullsFirst: true }))];
}

/** Whether two rows have the same values, whatever their `op`. */
export function rowEquality(fields: readonly Field[], context: SqlContext): (a: Row, b: Row) => boolean {
  const code = new Code(context);
  const deep = code.bind(isDeepStrictEqual);
  const tests = fields.map(
    (_, i) => `(Object.is(a.c${i}, b.c${i}) || (Array.isArray(a.c${i}) && ${deep}(a.c${i}, b.c${i})))`,
  );
  return code.compileFunction('areEqual', 'a, b', () => `return ${tests.join(' && ') || 'true'};`);
}

/** Makes a new row, an insertion, from one of the input and from the `at`th of each of the `results`. */
export type Project = (row: Row, results?: readonly (readonly Value[])[], at?: number) => Row;

export function projection(
  fields: readonly Field[],
  inputFields: readonly Field[],
  context: SqlContext,
  resultFields: readonly Field[] = [],
): Project {
  const results = resultFields.map(({ id }, i) => [id, `results[${i}][at]`] as const);
  const columns = new Map([...columnsOf(inputFields, 'row'), ...results]);
  const body = (): string => `return ${outputCode(INSERT, fields, columns)};`;
  return new Code(context).compileFunction('project', 'row, results, at', body);
}
