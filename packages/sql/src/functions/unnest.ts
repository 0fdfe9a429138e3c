import { isKind, type RowField, type SqlType, withNullable } from '../types/sql-type.ts';
import type { Value } from '../values/value.ts';
import type { TableFunction } from './contract.ts';

type Values = readonly Value[];

const NONE: readonly Values[] = [];

export const UNNEST: TableFunction = {
  usage: 'UNNEST(array, multiset or map)',
  resolve(args) {
    const columns = args.length === 1 ? columnsFor(args[0].type) : undefined;
    return columns && { parameters: [args[0].type], columns };
  },
  implement({ args: [{ type }] }) {
    if (!isKind(type, 'ARRAY', 'MULTISET')) return (entries: readonly Values[] | null) => entries ?? NONE;
    const nulls = type.element.kind === 'ROW' ? type.element.fields.map(() => null) : undefined;
    const rowOf = (element: Value): Values => (nulls ? ((element as Values | null) ?? nulls) : [element]);
    if (type.kind === 'ARRAY') return (elements: Values | null) => elements?.map(rowOf) ?? NONE;
    return function* (counted: readonly (readonly [Value, number])[] | null): Generator<Values> {
      for (const [element, count] of counted ?? []) for (let i = 0; i < count; i++) yield rowOf(element);
    };
  },
};

function columnsFor(type: SqlType): readonly RowField[] | undefined {
  if (type.kind === 'MAP') {
    return [
      { name: 'KEY', type: type.key },
      { name: 'VALUE', type: type.value },
    ];
  }
  if (!isKind(type, 'ARRAY', 'MULTISET')) return undefined;
  const { element } = type;
  if (element.kind !== 'ROW') return [{ name: 'EXPR$0', type: element }];
  return element.fields.map(({ name, type }) => ({
    name,
    type: withNullable(type, type.nullable || element.nullable),
  }));
}
