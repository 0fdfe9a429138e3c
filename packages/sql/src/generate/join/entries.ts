// How one side of a regular join stores a row: as an entry, a run of values in an array. It has the columns that are
// needed later and cannot be had from the key, and then whichever of three numbers the side needs.

import { hashKey, keysEqual } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnCode, type Columns, columnsOf } from '../code.ts';

/** Where a number lies in an entry that does not have it. */
export const ABSENT = -1;

export interface EntryLayout {
  readonly stored: readonly Field[];
  readonly width: number;
  /** How many equal rows it stands for. Only entries that can be looked up have it. */
  readonly timesAt: number;
  readonly partnersAt: number;
  readonly expiryAt: number;
}

export interface EntryCode {
  /** A row that came once. */
  readonly entryOf: (row: Row, partners: number, expiry: number) => Value[];
  readonly hashAt: (values: readonly Value[], at: number) => number;
  /** Whether the entry at `at` has the columns of `entry`. */
  readonly isSameAt: (values: readonly Value[], at: number, entry: readonly Value[]) => boolean;
}

export function entryLayout(
  stored: readonly Field[],
  has: Readonly<Record<'times' | 'partners' | 'expiry', boolean>>,
): EntryLayout {
  let width = stored.length;
  const [timesAt, partnersAt, expiryAt] = [has.times, has.partners, has.expiry].map((is) => (is ? width++ : ABSENT));
  return { stored, width, timesAt, partnersAt, expiryAt };
}

/** The columns of the entry at `at` in `values`. */
export function entryColumns({ stored }: EntryLayout): Columns {
  return new Map(stored.map(({ id }, position) => [id, `values[at + ${position}]`]));
}

export function entryCode(layout: EntryLayout, input: readonly Field[], context: SqlContext): EntryCode {
  const code = new Code(context);
  const columns = [...entryColumns(layout).values()];
  const values = layout.stored.map((field) => columnCode(field, columnsOf(input, 'row')));
  if (layout.timesAt !== ABSENT) values.push('1');
  if (layout.partnersAt !== ABSENT) values.push('partners');
  if (layout.expiryAt !== ABSENT) values.push('expiry');
  const hash = columns.reduce((sum, column) => `(Math.imul(${sum}, 31) + ${code.bind(hashKey)}(${column}))`, '0');
  const tests = columns.map((column, position) => `${code.bind(isSameValue)}(${column}, entry[${position}])`);
  return code.compile(`return {
    entryOf(row, partners, expiry) { return [${values.join(', ')}]; },
    hashAt(values, at) { return ${hash}; },
    isSameAt(values, at, entry) { return ${tests.join(' && ') || 'true'}; },
  }`);
}

function isSameValue(a: Value, b: Value): boolean {
  return typeof a === 'object' ? keysEqual(a, b) : Object.is(a, b);
}
