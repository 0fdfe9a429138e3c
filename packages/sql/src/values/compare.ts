// The order of values that are not NULL. Inside a composite value NULL comes first, and NaN follows every number.

import type { Generator } from '@millrace/core';
import { isComposite, partTypesOf } from '../types/coercion.ts';
import { INT, isKind, isText, type SqlType } from '../types/sql-type.ts';
import type { Value } from './value.ts';

/** Negative if `a` comes first, and zero if they are equal. */
export type Comparator = (a: Value, b: Value) => number;

type Values = readonly Value[];

export function comparator(type: SqlType): Comparator {
  if (isText(type)) return compareText as Comparator;
  if (isKind(type, 'FLOAT', 'DOUBLE')) return compareDoubles as Comparator;
  if (!isComposite(type)) return (a, b) => (a! < b! ? -1 : a === b ? 0 : 1);
  const parts = partTypesOf(type).map((part) => nullsFirst(comparator(part)));
  if (isKind(type, 'ROW', 'ARRAY')) return inTurn(parts);
  const compareEntries = inTurn([parts[0], parts[1] ?? comparator(INT)]);
  const compareSorted = inTurn([compareEntries]);
  const sorted = (entries: Value): Values => [...(entries as Values)].sort(compareEntries);
  return (a, b) => compareSorted(sorted(a), sorted(b));
}

/** The JavaScript for what `comparator` gives. `a` and `b` may be used many times. */
export function compareCode(type: SqlType, a: string, b: string, code: Generator): string {
  const isPlain = !isComposite(type) && !isText(type) && !isKind(type, 'FLOAT', 'DOUBLE');
  return isPlain ? `(${a} < ${b} ? -1 : ${a} === ${b} ? 0 : 1)` : `${code.bind(comparator(type))}(${a}, ${b})`;
}

export function nullsFirst(compare: Comparator): Comparator {
  return (a, b) => (a === null || b === null ? Number(b === null) - Number(a === null) : compare(a, b));
}

/** By code point, which is the order of UTF-8. `<` would put emoji before U+E000. */
function compareText(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    const left = a.charCodeAt(i);
    const right = b.charCodeAt(i);
    if (left !== right) return left < 0xd800 || right < 0xd800 ? left - right : a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

function compareDoubles(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : a === b ? 0 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** A single comparator serves every position. */
function inTurn(parts: readonly Comparator[]): Comparator {
  return (left, right) => {
    const [a, b] = [left as Values, right as Values];
    for (let i = 0; i < a.length && i < b.length; i++) {
      const order = parts[i % parts.length](a[i], b[i]);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  };
}
