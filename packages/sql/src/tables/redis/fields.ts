// A row as the fields of a hash or of a stream's entry. Each is text, and NULL has none.

import { ownJson, quoted, ValueFault } from '@millrace/connectors/formats';
import { isComposite } from '../../types/coercion.ts';
import type { Row } from '../../values/row.ts';
import type { Selection, Slot } from '../formats/format.ts';
import { jsonType } from '../formats/json-types.ts';
import { rowMaker, wantedSlots } from '../formats/selection.ts';
import { misread, NOT_NULL, textReader, textWriter } from '../formats/text-values.ts';

/** Throws a `UsageError` that goes on from "The record". */
export function fieldsReader(selection: Selection): (fields: Readonly<Record<string, string>>) => Row {
  const reading = { spelling: { decimalMark: '.' }, timeZone: selection.timeZone } as const;
  const readers = wantedSlots(selection).map(({ name, type }) => {
    const json = isComposite(type) ? ownJson<unknown>(jsonType(type, name, reading), String).messages : undefined;
    const read = json
      ? (text: string) => json.decode(Buffer.from(text), 0, Buffer.byteLength(text))
      : textReader(type, reading);
    return (fields: Readonly<Record<string, string>>) => {
      const text = Object.hasOwn(fields, name) ? fields[name] : undefined;
      const value = text !== undefined ? read(text) : type.nullable ? null : NOT_NULL;
      if (value instanceof ValueFault) throw misread(value, text === undefined ? 'nothing' : quoted(text), name);
      return value;
    };
  });
  const toRow = rowMaker(selection);
  return (fields) => toRow(readers.map((read) => read(fields)));
}

export function fieldsWriter(slots: readonly Slot[]): (row: Row) => (readonly [name: string, text: string | null])[] {
  const writers = slots.map(({ name, type, position }) => ({
    name,
    member: `c${position!}` as const,
    write: textWriter(type),
  }));
  return (row) => writers.map(({ name, member, write }) => [name, row[member] === null ? null : write(row[member])]);
}
