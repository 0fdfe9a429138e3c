// Functions of arrays. Here NULL equals NULL.

import { canonicalKey } from '@millrace/core';
import type { Expression } from '../../plan/expression.ts';
import { commonType, partTypesOf } from '../../types/coercion.ts';
import { BOOLEAN, INT, isKind, isText, NULL, type SqlType, STRING, withNullable } from '../../types/sql-type.ts';
import { comparator } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { Implementation, ScalarFunction } from '../contract.ts';
import {
  boolean,
  integer,
  notNull,
  optional,
  plain,
  type Scalars,
  such,
  takes,
  takesAlike,
  text,
} from '../overloads.ts';
import { arrayType } from './constructors.ts';

type Values = readonly Value[];

export const array = such((type) => type.kind === 'ARRAY', { kind: 'ARRAY', element: NULL, nullable: true });
const texts = such((type) => type.kind === 'ARRAY' && isText(type.element), {
  kind: 'ARRAY',
  element: STRING,
  nullable: true,
});

const sameType = ([type]: SqlType[]): SqlType => type;
const elementType = ([type]: SqlType[]): SqlType => withNullable(partTypesOf(type)[0], true);

/** Equal for equal values, by `===` and in a Set. */
export function identityOf(value: Value): unknown {
  return Array.isArray(value) ? canonicalKey(value) : value;
}

function positionOf(values: Values, wanted: Value): number {
  return (Array.isArray(wanted) ? values.map(identityOf) : values).indexOf(identityOf(wanted) as Value) + 1;
}

function distinct(values: Values, leftOut: Values = []): Values {
  const seen = new Set(leftOut.map(identityOf));
  return values.filter((value) => seen.size < seen.add(identityOf(value)).size);
}

/** The array and the element are cast to one element type. A NULL array gives NULL. */
function withElement(
  name: string,
  result: (array: SqlType, element: SqlType) => SqlType,
  apply: Implementation,
): ScalarFunction {
  return {
    usage: `${name}(array, element)`,
    takesNulls: true,
    resolve(args: readonly Expression[]) {
      const given = args.length === 2 ? array.take(args[0].type) : undefined;
      const element = given && commonType([partTypesOf(given)[0], args[1].type]);
      const common = element && withNullable(arrayType(element), given.nullable);
      return common && { parameters: [common, element], result: result(common, args[1].type) };
    },
    implement: () => (values: Values | null, element: never) =>
      values === null ? null : apply(values as never, element),
  };
}

export function ofAlike(usage: string, kind: 'ARRAY' | 'MAP', count: 2 | 'any', apply: Implementation): ScalarFunction {
  const fits = (common: SqlType, given: number): boolean =>
    isKind(common, kind) && (count === 'any' || count === given);
  return {
    usage,
    resolve: takesAlike((common, args) => (fits(common, args.length) ? common : undefined)),
    implement: () => apply,
  };
}

function extreme(name: string, sign: number): ScalarFunction {
  return {
    usage: `${name}(array)`,
    resolve: takes([array], elementType),
    implement({ type }) {
      const compare = comparator(type);
      return (values: Values) =>
        values.reduce(
          (best, value) => (value !== null && (best === null || sign * compare(value, best) > 0) ? value : best),
          null,
        );
    },
  };
}

/** Both ends count, from 1, or from -1 at the end. */
function slice(values: Values, start: number, end = values.length): Values {
  const [first, last] = [start, end].map((position) => (position < 0 ? position + values.length + 1 : position));
  return values.slice(Math.max(first, 1) - 1, last === 0 ? 1 : Math.max(last, 0));
}

function onlyElement(values: Values): Value {
  if (values.length > 1) throw new RangeError(`ELEMENT needs an array of one element, but this has ${values.length}`);
  return values[0] ?? null;
}

export const ARRAYS: Scalars = {
  ELEMENT: plain('ELEMENT(array)', [array], elementType, onlyElement),
  ARRAY_APPEND: withElement(
    'ARRAY_APPEND',
    (type, element) => withNullable(type, type.nullable || element.nullable),
    (values: Values, element: Value) => [...values, element],
  ),
  ARRAY_PREPEND: withElement(
    'ARRAY_PREPEND',
    (type, element) => withNullable(type, type.nullable || element.nullable),
    (values: Values, element: Value) => [element, ...values],
  ),
  ARRAY_CONTAINS: withElement(
    'ARRAY_CONTAINS',
    (type) => withNullable(BOOLEAN, type.nullable),
    (values: Values, element: Value) => positionOf(values, element) > 0,
  ),
  ARRAY_POSITION: withElement(
    'ARRAY_POSITION',
    (type, element) => withNullable(INT, type.nullable || element.nullable),
    (values: Values, element: Value) => (element === null ? null : positionOf(values, element)),
  ),
  ARRAY_REMOVE: withElement(
    'ARRAY_REMOVE',
    (type) => type,
    (values: Values, element: Value) => values.filter((value) => identityOf(value) !== identityOf(element)),
  ),
  ARRAY_DISTINCT: plain('ARRAY_DISTINCT(array)', [array], sameType, distinct),
  ARRAY_REVERSE: plain('ARRAY_REVERSE(array)', [array], sameType, (values: Values) => values.toReversed()),
  ARRAY_SLICE: plain('ARRAY_SLICE(array, start[, end])', [array, integer, optional(integer)], sameType, slice),
  ARRAY_SORT: {
    usage: 'ARRAY_SORT(array[, ascending[, nulls first]])',
    resolve: takes([array, optional(boolean), optional(boolean)], sameType),
    implement({ type }) {
      const compare = comparator(partTypesOf(type)[0]);
      return (values: Values, isAscending = true, hasNullsFirst = isAscending) => {
        const sorted = values.filter((value) => value !== null).sort(isAscending ? compare : (a, b) => compare(b, a));
        const nulls = values.filter((value) => value === null);
        return hasNullsFirst ? [...nulls, ...sorted] : [...sorted, ...nulls];
      };
    },
  },
  ARRAY_MAX: extreme('ARRAY_MAX', 1),
  ARRAY_MIN: extreme('ARRAY_MIN', -1),
  ARRAY_JOIN: plain(
    'ARRAY_JOIN(array, separator[, text for NULL])',
    [texts, text, optional(text)],
    notNull(STRING),
    (values: (string | null)[], separator: string, replacement?: string) =>
      values.flatMap((value) => value ?? replacement ?? []).join(separator),
  ),
  ARRAY_CONCAT: ofAlike('ARRAY_CONCAT(array, …)', 'ARRAY', 'any', (...arrays: Values[]) =>
    ([] as Values).concat(...arrays),
  ),
  ARRAY_UNION: ofAlike('ARRAY_UNION(array, array)', 'ARRAY', 2, (a: Values, b: Values) => distinct([...a, ...b])),
  ARRAY_EXCEPT: ofAlike('ARRAY_EXCEPT(array, array)', 'ARRAY', 2, distinct),
  ARRAY_INTERSECT: ofAlike('ARRAY_INTERSECT(array, array)', 'ARRAY', 2, (a: Values, b: Values) =>
    distinct(a, distinct(a, b)),
  ),
};
