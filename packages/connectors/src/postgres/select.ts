// The library can ask for all of a result in binary or for none, and we want only some columns so.

import { ByteWriter } from '@millrace/core';
import type { Client, Connection, FieldDef, Submittable } from 'pg';
import { writeCell } from '../database/cells.ts';
import type { Link, Parameter } from '../database/dialect.ts';
import { readerCache, textReader, type ValueReader } from '../database/from-bytes.ts';
import type { Column } from '../database/table.ts';
import { BINARY_READERS } from './binary-values.ts';
import { dataRowReader, tapRows } from './data-rows.ts';

const BIND = 0x42;

export function selector(client: Client): Link['read'] {
  const tap = tapRows(client.connection.stream);
  const readerOf = readerCache((columns, binaryTypes: readonly (number | null)[]) => {
    const values = columns.map(({ type }, at) =>
      binaryTypes[at] === null ? textReader(type) : BINARY_READERS[type.kind]![binaryTypes[at]],
    );
    return values.includes(undefined) ? undefined : dataRowReader(columns, values as ValueReader[]);
  });
  /** Until a column turns out to have another type than it had when it was described. */
  let asksForBinary = true;

  return async function read(sql, parameters, columns, onRow) {
    const areBinary = columns.map(({ type }: Column) => asksForBinary && type.kind in BINARY_READERS);
    let isReadable = true;
    await run(client, sql, bindMessage(parameters, areBinary), (fields) => {
      const readRow = readerOf(
        columns,
        areBinary.map((isBinary, at) => (isBinary ? fields[at].dataTypeID : null)),
      );
      isReadable = readRow !== undefined;
      tap.onRow = readRow ? (bytes, start, end) => onRow(readRow(bytes, start), end - start) : () => {};
    }).finally(() => (tap.onRow = undefined));
    if (isReadable) return;
    asksForBinary = false;
    return read(sql, parameters, columns, onRow);
  };
}

function run(client: Client, text: string, bind: Buffer, onFields: (fields: FieldDef[]) => void): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const query = {
      submit(connection: Connection): void {
        connection.stream.cork();
        connection.parse({ name: '', text, types: [] }, true);
        connection.stream.write(bind);
        connection.describe({ type: 'P' }, true);
        connection.execute({}, true);
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription: ({ fields }: { fields: FieldDef[] }) => onFields(fields),
      handleCommandComplete(): void {},
      handleReadyForQuery: resolve,
      handleError: reject,
    };
    client.query(query as Submittable);
  });
}

function bindMessage(parameters: readonly Parameter[], areBinary: readonly boolean[]): Buffer {
  const out = new ByteWriter();
  function writeShort(value: number): void {
    const at = out.claim(2);
    out.bytes.writeUInt16BE(value, at);
  }
  function writeFormats(formats: readonly boolean[]): void {
    writeShort(formats.length);
    for (const isBinary of formats) writeShort(Number(isBinary));
  }
  out.uint8(BIND);
  out.claim(4);
  // The empty names of the portal and the statement.
  writeShort(0);
  writeFormats(parameters.map((value) => value instanceof Uint8Array));
  writeShort(parameters.length);
  for (const value of parameters) writeCell(out, value);
  writeFormats(areBinary);
  out.view.setInt32(1, out.length - 1);
  return out.written();
}
