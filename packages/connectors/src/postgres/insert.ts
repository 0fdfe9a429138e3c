import { ByteWriter } from '@millrace/core';
import type { Client, Connection, Submittable } from 'pg';
import { afterCell, copyBytes, type EncodedRows, lengthAt } from '../database/cells.ts';
import type { Target } from '../database/dialect.ts';
import type { Column } from '../database/table.ts';
import { quote } from './describe.ts';

const [TAB, NEWLINE, RETURN, BACKSLASH] = Buffer.from('\t\n\r\\');
const NULL = Buffer.from('\\N');
const [BYTEA, TEXT] = [17, 25];
/** The server works on one message while the next is made. */
const ROWS_PER_MESSAGE = 500;

interface CopyConnection extends Connection {
  sendCopyFromChunk(chunk: Buffer): void;
  endCopyFrom(): void;
}

/** By COPY where that does what an INSERT would, and otherwise with an array for each column. */
export function insert(client: Client, target: Target, rows: EncodedRows): Promise<unknown> {
  const { table, columns, key } = target;
  if (key || !table.isPlain) return client.query(insertStatement(target), toArrays(columns, rows));
  const { cells, starts } = rows;
  return new Promise((resolve, reject) => {
    const copy = {
      submit(connection: Connection): void {
        connection.query(`COPY ${table.quoted} (${namesOf(columns)}) FROM STDIN`);
      },
      handleCopyInResponse(connection: CopyConnection): void {
        for (let at = 0; at < starts.length; at += ROWS_PER_MESSAGE)
          connection.sendCopyFromChunk(toLines(columns, { cells, starts: starts.slice(at, at + ROWS_PER_MESSAGE) }));
        connection.endCopyFrom();
      },
      handleCommandComplete(): void {},
      handleReadyForQuery: resolve,
      handleError: reject,
    };
    client.query(copy as Submittable);
  });
}

function namesOf(columns: readonly Column[]): string {
  return columns.map(({ name }) => quote(name)).join(', ');
}

/** The casts are to types with no limits, since a cast to varchar(3) would cut text short where an assignment refuses. */
function insertStatement({ table, columns, key }: Target): string {
  const arrays = columns.map(({ type }, at) => `unnest($${at + 1}::${type.kind === 'bytes' ? 'bytea' : 'text'}[])`);
  const values = arrays.map((array, at) => `${array}::${columns[at].baseType}`);
  const rows = `INSERT INTO ${table.quoted} (${namesOf(columns)}) OVERRIDING SYSTEM VALUE SELECT ${values.join(', ')}`;
  if (!key) return rows;
  const updates = columns
    .filter((column) => !key.includes(column))
    .map(({ name }) => `${quote(name)} = excluded.${quote(name)}`);
  return `${rows} ON CONFLICT (${namesOf(key)}) DO ${updates.length > 0 ? `UPDATE SET ${updates.join(', ')}` : 'NOTHING'}`;
}

/** In the binary form of an array, whose elements are cells as they are. */
function toArrays(columns: readonly Column[], { cells, starts }: EncodedRows): Buffer[] {
  const places = [...starts];
  return columns.map(({ type }) => {
    const out = new ByteWriter(16 * places.length);
    // Dimensions, whether it may have NULLs, the elements' type, their number, and the first index.
    for (const word of [1, 1, type.kind === 'bytes' ? BYTEA : TEXT, places.length, 1]) {
      const at = out.claim(4);
      out.view.setInt32(at, word);
    }
    for (let row = 0; row < places.length; row++)
      copyBytes(out, cells, places[row], (places[row] = afterCell(cells, places[row])));
    return out.written();
  });
}

function toLines(columns: readonly Column[], { cells, starts }: EncodedRows): Buffer {
  const out = new ByteWriter(64 * starts.length);
  const areBytes = columns.map(({ type }) => type.kind === 'bytes');
  for (let at of starts) {
    for (let column = 0; column < areBytes.length; column++) {
      const length = lengthAt(cells, at);
      at += 4;
      if (length < 0) copyBytes(out, NULL, 0, NULL.length);
      else if (areBytes[column]) out.raw(Buffer.from(`\\\\x${cells.toString('hex', at, (at += length))}`, 'latin1'));
      else copyEscaped(out, cells, at, (at += length));
      out.uint8(column === areBytes.length - 1 ? NEWLINE : TAB);
    }
  }
  return out.written();
}

function copyEscaped(out: ByteWriter, from: Buffer, start: number, end: number): void {
  let at = out.claim(2 * (end - start));
  const { bytes } = out;
  while (start < end) {
    let byte = from[start++];
    if (byte === BACKSLASH || (byte <= RETURN && (byte === TAB || byte === NEWLINE || byte === RETURN))) {
      bytes[at++] = BACKSLASH;
      byte = byte === TAB ? 0x74 : byte === NEWLINE ? 0x6e : byte === RETURN ? 0x72 : byte;
    }
    bytes[at++] = byte;
  }
  out.length = at;
}
