// A staged row meets its table only at the commit, when it is too late to drop its record. So what the catalog says
// of a column is checked beforehand.

import { Decimal } from '@millrace/core';
import { type CellWriter, cellWriter } from '../cells.ts';
import type { Dialect } from '../dialect.ts';
import type { Column } from '../table.ts';
import { misfit } from '../to-text.ts';

const BITS = new Map(Object.entries({ tinyint: 8, smallint: 16, mediumint: 24, int: 32, integer: 32, bigint: 64 }));

type Check = (value: unknown) => boolean;

export function checkingWriter(dialect: Dialect, column: Column): CellWriter {
  const [write, fits] = [cellWriter(column), checkOf(dialect, column)];
  const takesNull = column.isNullable || column.replacesNull;
  return (out, value) => {
    write(out, value);
    if (value === null ? !takesNull : fits && !fits(value)) misfit(column, value);
  };
}

function checkOf(dialect: Dialect, { type, declared, baseType }: Column): Check | undefined {
  const [, size = Infinity, scale = 0] =
    /^(?:char|varchar|numeric|decimal)[a-z ]*\((\d+)(?:,(-?\d+))?\)/.exec(declared) ?? [];
  const bits = BITS.get(baseType);
  if (bits !== undefined) {
    const [least, end] = declared.includes('unsigned') ? [0, 2 ** bits] : [-(2 ** (bits - 1)), 2 ** (bits - 1)];
    const inRange = (value: number | bigint): boolean => {
      // Comparing a bigint with a number is slow, and rounding matters only at the ends.
      const near = Number(value);
      return (near > least && near < end) || (value >= least && value < end);
    };
    return (value) =>
      typeof value === 'number' || typeof value === 'bigint'
        ? inRange(value)
        : typeof value !== 'string' || (/^\s*[+-]?\d+\s*$/.test(value) && inRange(BigInt(value)));
  }
  if (type.kind === 'decimal' && size !== Infinity) {
    const [places, end, start] = [Number(scale), 10n ** BigInt(size), -(10n ** BigInt(size))];
    return (value) => {
      if (Number.isNaN(value)) return dialect.name === 'PostgreSQL';
      if (places < 0) return true;
      const decimal = Decimal.from(typeof value === 'string' ? value.trim() : (value as number));
      const { unscaled } = decimal.scale === places ? decimal : decimal.round(places);
      return unscaled < end && unscaled > start;
    };
  }
  if (type.kind !== 'text') return undefined;
  const [length, takesZero] = [Number(size), dialect.name === 'MySQL'];
  return (value) =>
    typeof value !== 'string' ||
    ((takesZero || !value.includes('\0')) && (value.length <= length || [...value.trimEnd()].length <= length));
}
