// The REST server's message for rows, in Protobuf, which unlike its JSON needs no Base64 for each cell:
//   CellSet { repeated Row = 1 }   Row { key = 1; repeated Cell = 2 }   Cell { column = 2; timestamp = 3; value = 4 }

import protobuf from 'protobufjs/minimal.js';
import type { Bytes } from './bytes.ts';

export const CELL_SET = 'application/x-protobuf';

const [ROW, KEY, CELL, COLUMN, TIMESTAMP, VALUE] = [0x0a, 0x0a, 0x12, 0x12, 0x18, 0x22];

export interface StoredRow {
  readonly key: Bytes;
  /** The latest values, by `family:qualifier`. */
  readonly cells: ReadonlyMap<Bytes, Bytes>;
}

function varint(value: number): Bytes {
  return value < 128
    ? String.fromCharCode(value)
    : String.fromCharCode((value % 128) + 128) + varint(Math.floor(value / 128));
}

function field(tag: number, contents: Bytes): Bytes {
  return String.fromCharCode(tag) + varint(contents.length) + contents;
}

/** A cell set is these, one after the other. */
export function writeRow({ key, cells }: StoredRow, timestamp: number): Bytes {
  const time = String.fromCharCode(TIMESTAMP) + varint(timestamp);
  let row = field(KEY, key);
  for (const [column, value] of cells) row += field(CELL, field(COLUMN, column) + time + field(VALUE, value));
  return field(ROW, row);
}

export function readRows(body: Buffer): StoredRow[] {
  const reader = protobuf.Reader.create(body);
  const endOfField = (): number => reader.uint32() + reader.pos;
  const readBytes = (): Bytes => {
    const size = reader.uint32();
    return body.toString('latin1', reader.pos, reader.skip(size).pos);
  };

  function readCell(cells: Map<Bytes, Bytes>): void {
    let [column, value] = ['', ''];
    for (const end = endOfField(); reader.pos < end;) {
      const tag = reader.uint32();
      if (tag === COLUMN) column = readBytes();
      else if (tag === VALUE) value = readBytes();
      else reader.skipType(tag & 7);
    }
    cells.set(column, value);
  }

  const rows: StoredRow[] = [];
  while (reader.pos < body.length) {
    if (reader.uint32() !== ROW) throw new Error('The reply from HBase is not a set of rows');
    const row = { key: '', cells: new Map<Bytes, Bytes>() };
    for (const end = endOfField(); reader.pos < end;) {
      const tag = reader.uint32();
      if (tag === KEY) row.key = readBytes();
      else if (tag === CELL) readCell(row.cells);
      else reader.skipType(tag & 7);
    }
    rows.push(row);
  }
  return rows;
}
