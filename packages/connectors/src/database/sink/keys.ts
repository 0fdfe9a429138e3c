import { canonicalDecimal, Decimal } from '@millrace/core';
import type { Column, DatabaseRow } from '../table.ts';
import { textPrinter } from '../to-text.ts';

export interface KeyReader {
  valuesOf(row: DatabaseRow): unknown[];
  /** The same for equal keys. */
  idOf(row: DatabaseRow): string | number;
}

export function keyReader(key: readonly Column[]): KeyReader {
  const parts = key.map(idMaker);
  return {
    valuesOf: (row) => key.map((column) => valueOf(row, column)),
    idOf:
      key.length === 1
        ? (row) => parts[0](valueOf(row, key[0]))
        : (row) => JSON.stringify(key.map((column, at) => parts[at](valueOf(row, column)))),
  };
}

function idMaker(column: Column): (value: unknown) => string | number {
  const print = textPrinter(column);
  if (column.type.kind !== 'integer' && column.type.kind !== 'bigint')
    return (value) => print(value instanceof Decimal ? canonicalDecimal(value) : value);
  // A number is quicker to make and to look up than its text.
  return (value) => {
    const near = typeof value === 'number' || typeof value === 'bigint' ? Number(value) : NaN;
    if (Number.isSafeInteger(near)) return near;
    const text = print(value);
    return /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text;
  };
}

function valueOf(row: DatabaseRow, { name }: Column): unknown {
  const value = row[name] ?? inOtherCase(row, name);
  if (value === undefined || value === null)
    throw new TypeError(`The row has no value for ${name}, which is in the key`);
  return value;
}

function inOtherCase(row: DatabaseRow, name: string): unknown {
  return Object.entries(row).find(([field]) => field.toLowerCase() === name.toLowerCase())?.[1];
}
