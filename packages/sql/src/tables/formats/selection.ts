import { LEFT_OUT } from '@millrace/connectors/formats';
import { Generator } from '@millrace/core';
import { rowCode } from '../../generate/code.ts';
import { SqlError } from '../../sql-error.ts';
import { partTypesOf } from '../../types/coercion.ts';
import { describeType, type RowField, type SqlType } from '../../types/sql-type.ts';
import { INSERT, type Row } from '../../values/row.ts';
import type { Options } from '../options.ts';
import type { Selection, Slot } from './format.ts';

export type WantedSlot = Slot & { readonly position: number };

export function wantedSlots({ slots }: Pick<Selection, 'slots'>): WantedSlot[] {
  return slots.filter((slot): slot is WantedSlot => slot.position !== undefined);
}

/** An expression for a row, or `LEFT_OUT`. The values that the filter reads must be cheap: they are used twice. */
export function selectedRowCode(selection: Selection, code: Generator, valueOf: (slot: WantedSlot) => string): string {
  const values = Array.from({ length: selection.width }, () => 'null');
  for (const slot of wantedSlots(selection)) values[slot.position] = valueOf(slot);
  const { filter } = selection;
  if (!filter) return rowCode(INSERT, values);
  const isKept = `${code.bind(filter.keeps)}(${filter.positions.map((position) => values[position]).join(', ')}) === true`;
  return `(${isKept} ? ${rowCode(INSERT, values)} : ${code.bind(LEFT_OUT)})`;
}

/** Takes a value for each wanted slot. It never leaves a row out. */
export function rowMaker(selection: Selection): (values: readonly unknown[]) => Row {
  const [code, wanted] = [new Generator(), wantedSlots(selection)];
  const row = selectedRowCode({ ...selection, filter: undefined }, code, (slot) => `values[${wanted.indexOf(slot)}]`);
  return code.compile(`return (values) => (${row});`);
}

/** `faultOf` is asked about each column's type and its parts, and tells why the format cannot hold one. */
export function requireTypes(
  { table, prefix }: Options,
  columns: readonly RowField[],
  faultOf: (type: SqlType, depth: number) => string | false,
): void {
  const faultIn = (type: SqlType, depth: number): string | false =>
    faultOf(type, depth) ||
    (partTypesOf(type)
      .map((part) => faultIn(part, depth + 1))
      .find(Boolean) ??
      false);
  for (const { name, type } of columns) {
    const fault = faultIn(type, 0);
    const format = prefix.split('.').at(-2);
    if (fault)
      throw new SqlError(
        `The column ${name} of the table ${table.name} is ${describeType(type, false)}, and ${format} ${fault}`,
      );
  }
}

export function unlessKeysAreText(type: SqlType): string | false {
  const key = type.kind === 'MAP' ? type.key : type.kind === 'MULTISET' ? type.element : undefined;
  return key !== undefined && key.kind !== 'VARCHAR' && key.kind !== 'CHAR' && 'has only text as the keys of a map';
}
