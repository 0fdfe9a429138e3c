// Making composite values, and reaching into them.

import { callOf, type Expression, literal } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import { canCast, commonType, isComposite } from '../../types/coercion.ts';
import { INT, isKind, type SqlType, withNullable } from '../../types/sql-type.ts';
import { comparator, nullsFirst } from '../../values/compare.ts';
import { withDistinctKeys } from '../../values/convert.ts';
import type { Value } from '../../values/value.ts';
import type { Signature } from '../contract.ts';
import {
  anything,
  integer,
  literalOf,
  notNull,
  repeated,
  type Scalars,
  such,
  takes,
  takesAlike,
} from '../overloads.ts';

type Values = readonly Value[];

export function arrayType(element: SqlType): SqlType {
  return { kind: 'ARRAY', element, nullable: false };
}

const collection = such((type) => isKind(type, 'ARRAY', 'MAP', 'MULTISET'), arrayType(INT));

function fieldOf(row: Expression, position: number): Expression | undefined {
  const field = row.type.kind === 'ROW' ? row.type.fields[position] : undefined;
  const type = field && withNullable(field.type, field.type.nullable || row.type.nullable);
  return type && callOf('FIELD', [row, literal(position, INT)], type);
}

function resolveItem([container, index]: readonly Expression[]): Signature | Expression | undefined {
  const { type } = container;
  const given = literalOf<Value>(index);
  if (type.kind === 'ROW') {
    const position = typeof given === 'number' ? given - 1 : type.fields.findIndex(({ name }) => name === given);
    return fieldOf(container, position);
  }
  if (type.kind === 'ARRAY' && integer.take(index.type)) {
    if (typeof given === 'number' && given < 1)
      throw new SqlError(`An array starts at 1, so it has no element ${given}`);
    return { parameters: [type, INT], result: withNullable(type.element, true) };
  }
  if (type.kind !== 'MAP') return undefined;
  const key = commonType([type.key, index.type]);
  if (!key || !canCast(type.key, key, 'implicit')) return undefined;
  return { parameters: [{ ...type, key }, key], result: withNullable(type.value, true) };
}

function lookUp(keyType: SqlType): (entries: readonly Values[], key: Value) => Value {
  const compare = isComposite(keyType) ? nullsFirst(comparator(keyType)) : undefined;
  return (entries, key) => {
    for (const entry of entries) if (compare ? compare(entry[0], key) === 0 : entry[0] === key) return entry[1];
    return null;
  };
}

export const CONSTRUCTORS: Scalars = {
  ROW: {
    usage: 'ROW(value, …)',
    takesNulls: true,
    resolve: takes([repeated(anything)], (types) => ({
      kind: 'ROW',
      fields: types.map((type, i) => ({ name: `EXPR$${i}`, type })),
      nullable: false,
    })),
    code: (args) => `[${args.join(', ')}]`,
  },
  ARRAY: {
    usage: 'ARRAY[value, …]',
    takesNulls: true,
    resolve: takesAlike(arrayType),
    code: (args) => `[${args.join(', ')}]`,
  },
  MAP: {
    usage: 'MAP[key, value, …]',
    takesNulls: true,
    resolve(args) {
      const [key, value] = [0, 1].map((side) =>
        commonType(args.filter((_, i) => i % 2 === side).map((arg) => arg.type)),
      );
      if (!key || !value || args.length === 0 || args.length % 2 === 1) return undefined;
      const parameters = args.map((_, i) => (i % 2 === 0 ? key : value));
      return { parameters, result: { kind: 'MAP', key, value, nullable: false } };
    },
    code(args, { type }, code) {
      const entries = args.flatMap((key, i) => (i % 2 === 0 ? `[${key}, ${args[i + 1]}]` : []));
      return `${code.bind(withDistinctKeys)}([${entries.join(', ')}], ${code.bind(type)})`;
    },
  },
  FIELD: {
    usage: 'row.field',
    resolve: (args) => (args.length === 2 ? fieldOf(args[0], literalOf<number>(args[1]) ?? -1) : undefined),
    code: ([row, position]) => `${row}[${position}]`,
  },
  ITEM: {
    usage: 'array[position], map[key]',
    resolve: (args) => (args.length === 2 ? resolveItem(args) : undefined),
    code([container, index], { args: [{ type }] }, code) {
      if (type.kind === 'MAP') return `${code.bind(lookUp(type.key))}(${container}, ${index})`;
      return `${index} >= 1 && ${index} <= ${container}.length ? ${container}[${index} - 1] : null`;
    },
  },
  CARDINALITY: {
    usage: 'CARDINALITY(collection)',
    resolve: takes([collection], notNull(INT)),
    code: ([values], { args }) =>
      args[0].type.kind === 'MULTISET' ? `${values}.reduce((sum, entry) => sum + entry[1], 0)` : `${values}.length`,
  },
};
